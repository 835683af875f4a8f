#include "ui/fold_preview.h"

#include "ui/minimap.h"

#include <stdlib.h>

static const float GAP = 6;
static const float CAPTION_HEIGHT = 22;
// How much of the neighbouring copies shows, as a share of the map's size.
static const float BEYOND = 0.3f;

static void draw_preview(Canvas *canvas, const Scene *scene, GLuint picture, Box panel,
                         Topology topology) {
    const Map *map = scene_map(scene);
    Box room = {panel.x + GAP, panel.y + GAP, panel.width - 2 * GAP,
                panel.height - GAP - CAPTION_HEIGHT};
    float scale = fminf(room.width / (float)map->width, room.height / (float)map->height);
    vec2s size = scale2(v2((float)map->width, (float)map->height), scale / (1 + 2 * BEYOND));
    vec2s middle = v2(room.x + room.width / 2, room.y + room.height / 2);
    canvas_box(canvas, panel, 12, PANEL);
    canvas_clip(canvas, &room);
    for (int i = 0; i < 9; i++) {
        div_t place = div(i, 3);
        vec2s copy = v2((float)place.rem - 1, (float)place.quot - 1);
        vec2s flipped = times2(size, copy_flips((int)topology, copy));
        vec2s corner = sub2(add2(middle, times2(copy, size)), scale2(flipped, 0.5f));
        float light = i == 4 ? 1.7f : 1.15f;
        canvas_image(canvas, (Box){corner.x, corner.y, flipped.x, flipped.y}, picture,
                     (vec4s){{light, light, light, 1}});
    }
    canvas_clip(canvas, NULL);
    minimap_draw_edges(canvas, (Box){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y},
                       map, topology, 0.5f);
    canvas_text(canvas, v2(middle.x, panel.y + panel.height - CAPTION_HEIGHT / 2),
                (TextStyle){12, colour_for_screen(surface_colour(topology), 1), ALIGN_CENTRE, true,
                            room.width},
                canvas_is_small(canvas) ? "%s" : "%s would join", surface_title(topology));
}

void fold_previews_draw(Canvas *canvas, const Scene *scene, GLuint picture, Box minimap) {
    bool offered[TOPOLOGY_COUNT] = {0};
    int count = 0;
    for (int i = 0; i < scene->surroundings.count; i++) {
        const Thing *thing = things_first_in(&scene->things, scene->surroundings.bearings[i].cell);
        if (thing && thing->kind == THING_TRIGGER && thing->which != TOPOLOGY_PLANE &&
            thing->which != (int)scene->match->world.fold.to && !offered[thing->which]) {
            offered[thing->which] = true;
            count++;
        }
    }
    Box panel = minimap;
    panel.height = fminf(0.85f * minimap.width, (minimap.y - GAP) / fmaxf((float)count, 1) - GAP);
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        if (offered[topology]) {
            // Upright, the board is above the minimap, and the room is beside it.
            bool beside = canvas_is_narrow(canvas) && panel.x > panel.width + GAP;
            panel.x -= beside ? panel.width + GAP : 0;
            panel.y -= beside ? 0 : panel.height + GAP;
            draw_preview(canvas, scene, picture, panel, (Topology)topology);
        }
    }
}
