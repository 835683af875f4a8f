#include "ui/minimap.h"

#include "render/fold_inset.h"
#include "scene/seams.h"

#include "scene/palette.h"
#include "system/translate.h"
#include "ui/pieces.h"

#include <stdlib.h>

static const float PADDING = 12;
static const float GAP = 6;
static const float CAPTION_HEIGHT = 24;
// Beyond this the letters would hide the map.
enum { MOST_LETTERED_PORTALS = 12 };
enum { MIRROR_BARS = 4 };

const char *surface_title(Topology topology) {
    static const char *const TITLES[TOPOLOGY_COUNT] = {
        NC_("surface", "Plane"), NC_("surface", "Sphere"), NC_("surface", "Torus"),
        NC_("surface", "Klein bottle"), NC_("surface", "Projective plane")};
    return translated(TITLES[topology]);
}

static vec2s on_minimap(Box box, const Map *map, vec2s point) {
    return v2(box.x + box.width * point.x / (float)map->width,
              box.y + box.height * point.y / (float)map->height);
}

static void draw_half_edge(Canvas *canvas, Box box, const Map *map, Topology topology, Side side,
                           int half, float weight) {
    vec2s out = side_vector((int)side);
    vec2s along = v2(fabsf(out.y), fabsf(out.x));
    float outset = weight < 1 ? 0 : 3;
    vec2s middle = v2(box.x + box.width / 2 + out.x * (box.width / 2 + outset),
                      box.y + box.height / 2 + out.y * (box.height / 2 + outset));
    float reach = (side_dx(side) ? box.height : box.width) * (half ? 0.5f : -0.5f);
    vec2s corner = glms_vec2_add(middle, glms_vec2_scale(along, reach));
    Seam seam = seam_on(map, topology, side, half);
    vec4s colour = seam.open ? colour_for_screen(seam.colour, 1) : faded(FAINT_INK, 0.7f);
    canvas_line(canvas, middle, corner, weight * (seam.mirrored ? 4 : 2), colour);
    // A seam that mirrors is barred.
    if (seam.mirrored && weight >= 1) {
        for (int bar = 1; bar < 2 * MIRROR_BARS; bar += 2) {
            vec2s from = glms_vec2_lerp(middle, corner, (float)bar / (2 * MIRROR_BARS));
            canvas_line(canvas, sub2(from, scale2(out, 1.5f)), add2(from, scale2(out, 1.5f)), 2,
                        INK);
        }
    }
    if (seam.open) {
        canvas_arrow(canvas, glms_vec2_lerp(middle, corner, 0.5f), seam.arrow, weight * 7.5f,
                     colour);
    }
}

// Shows how the edges of a map in the box are glued. A `weight` under 1 is for a small map.
static void draw_edges(Canvas *canvas, Box box, const Map *map, Topology topology, float weight) {
    for (int half = 0; half < 2 * SIDE_COUNT; half++) {
        draw_half_edge(canvas, box, map, topology, half / 2, half % 2, weight);
    }
}

static void draw_portal_letters(Canvas *canvas, Box box, const Map *map) {
    if (map->portal_count > MOST_LETTERED_PORTALS || map->room_size) {
        return;
    }
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            Cell cell = portal_end_cell(map, *end, portal->width / 2);
            vec2s at = glms_vec2_sub(on_minimap(box, map, cell_centre(map, cell)),
                                     glms_vec2_scale(side_vector((int)end->side), 8));
            canvas_text(
                canvas, at,
                (TextStyle){
                    .size = 10, .colour = INK, .align = ALIGN_CENTRE, .bold = true, .backed = true},
                "%c", 'A' + i);
        }
    }
}

static void draw_pieces(Canvas *canvas, Box box, const Scene *scene) {
    const Map *map = scene_map(scene);
    const World *world = &scene->match->world;
    const Board *board = &scene->match->quest.board;
    float size = box.width / (float)map->width;
    if (map->kind != MAP_QUEST || size < 2) {
        return;
    }
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        vec2s at = on_minimap(box, map, cell_centre(map, cell));
        bool shut = map->tiles[cell] == TILE_DOOR && !board_doors_are_open(board);
        if (shut || board_has_crate(board, cell)) {
            canvas_box(canvas,
                       (Box){at.x - 0.42f * size, at.y - 0.42f * size, 0.84f * size, 0.84f * size},
                       1, colour_for_screen(named_colour(shut ? COLOUR_DOOR : COLOUR_CRATE), 1));
        } else if (world_has_food(world, cell)) {
            piece_draw_food(canvas, at, 1.2f * size, world_item_kind(world, cell));
        } else if (map->tiles[cell] == TILE_GOAL && world_occupant(world, cell) == SNAKE_NONE) {
            piece_draw_goal(canvas, at, size, world->food_count);
        } else if (tile_is_target(map->tiles[cell])) {
            canvas_disc(canvas, at, 0.22f * size, colour_for_screen(named_colour(COLOUR_CRATE), 1));
        }
    }
}

static const char *shape_title(const Map *map, Topology topology) {
    if (map_is_a_band(map)) {
        return topology == TOPOLOGY_TORUS ? C_("surface", "Cylinder")
                                          : C_("surface", "Möbius strip");
    }
    if (map->room_size) {
        return map->rooms_at_corner == 3 ? C_("surface", "Cube") : C_("surface", "Hyperbolic");
    }
    return surface_title(topology);
}

static Text caption_of(const Canvas *canvas, const char *title, bool mirrored) {
    if (!mirrored) {
        return text_of("%s", title);
    }
    // Translators: The snake has been flipped left for right.
    // Translators: %s is a surface, on which the snake has been flipped left for right.
    return canvas_is_small(canvas) ? text_of(_("Mirrored")) : text_of(_("%s · mirrored"), title);
}

static void draw_flat_map(Canvas *canvas, Box room, const Scene *scene, GLuint picture) {
    const Map *map = scene_map(scene);
    float scale = fminf(room.width / (float)map->width, room.height / (float)map->height);
    Box box = box_centred(room, (float)map->width * scale, (float)map->height * scale);
    Facing before = canvas_face_as_picture(canvas, box);
    canvas_image(canvas, box, picture, glms_vec4_one());
    draw_edges(canvas, box, map, scene->match->world.fold.to, 1);
    draw_portal_letters(canvas, box, map);
    draw_pieces(canvas, box, scene);
    if (scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive) {
        const SnakePose *pose = &scene->poses[scene->followed];
        vec2s head = on_minimap(box, map, pose->head.point);
        canvas_disc(canvas, head, 7, INK);
        canvas_disc(canvas, head, 5.5f, PANEL);
        canvas_disc(canvas, head, 4, INK);
        canvas_disc(canvas, head, 3, colour_for_screen(pose->colour, 1));
    }
    canvas_face(canvas, before);
}

void minimap_draw(Canvas *canvas, Box panel, const Scene *scene, GLuint picture) {
    canvas_card(canvas, panel);
    Box room = panel;
    Box caption = cut_bottom(&room, CAPTION_HEIGHT, 0);
    bool mirrored = false;
    if (fold_inset_is_shown(scene)) {
        float side = fminf(room.width - 2 * PADDING, room.height - PADDING);
        cut_top(&room, PADDING, 0);
        canvas_image(canvas, box_centred(room, side, side), picture, glms_vec4_one());
    } else {
        cut_top(&room, PADDING / 2, 0);
        draw_flat_map(canvas, box_inset(room, PADDING, PADDING / 2), scene, picture);
        const SnakePose *pose =
            scene->followed == SNAKE_NONE ? NULL : &scene->poses[scene->followed];
        mirrored = pose && pose->alive && pose->head_segment.mirrored;
    }
    const char *title = shape_title(scene_map(scene), scene->match->world.fold.to);
    if (fold_inset_is_shown(scene) && scene->folding.age < DIAGRAM_CLOSED_SECONDS &&
        !scene->reduced_motion) {
        title = _("Folding…");
    }
    canvas_label(canvas, box_inset(caption, GAP, 0),
                 (TextStyle){.size = 13, .colour = FAINT_INK, .align = ALIGN_CENTRE}, "%s",
                 caption_of(canvas, title, mirrored).text);
}

static const float PREVIEW_CAPTION_HEIGHT = 22;
// How much of the neighbouring copies shows, as a share of the map's size.
static const float BEYOND = 0.3f;

void minimap_draw_fold_preview(Canvas *canvas, Box panel, const Scene *scene, GLuint picture,
                               Topology topology) {
    const Map *map = scene_map(scene);
    Box room = {panel.x + GAP, panel.y + GAP, panel.width - 2 * GAP,
                panel.height - GAP - PREVIEW_CAPTION_HEIGHT};
    // A very short window leaves no room for it.
    if (room.width <= 0 || room.height <= 0) {
        return;
    }
    float scale = fminf(room.width / (float)map->width, room.height / (float)map->height);
    vec2s size = scale2(v2((float)map->width, (float)map->height), scale / (1 + 2 * BEYOND));
    vec2s middle = v2(room.x + room.width / 2, room.y + room.height / 2);
    canvas_card(canvas, panel);
    canvas_clip(canvas, &room);
    for (int i = 0; i < 9; i++) {
        div_t place = div(i, 3);
        vec2s copy = v2((float)place.rem - 1, (float)place.quot - 1);
        vec2s flipped = times2(size, copy_flips((int)topology, copy));
        vec2s corner = sub2(add2(middle, times2(copy, size)), scale2(flipped, 0.5f));
        float light = i == 4 ? 1 : 0.92f;
        canvas_image(canvas, (Box){corner.x, corner.y, flipped.x, flipped.y}, picture,
                     (vec4s){{light, light, light, 1}});
    }
    canvas_clip(canvas, NULL);
    draw_edges(canvas, (Box){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y}, map,
               topology, 0.5f);
    canvas_text(
        canvas, v2(middle.x, panel.y + panel.height - PREVIEW_CAPTION_HEIGHT / 2),
        (TextStyle){.size = 12,
                    .colour = INK,
                    .align = ALIGN_CENTRE,
                    .bold = true,
                    .most_width = room.width},
        // Translators: %s is a surface. This heads a picture of the edges that it would join.
        canvas_is_small(canvas) ? "%s" : _("%s would join"), surface_title(topology));
}

int minimap_offered_folds(const Scene *scene, Topology offered[TOPOLOGY_COUNT]) {
    bool within_reach[TOPOLOGY_COUNT] = {0};
    // A flat board has a card for every trigger, since all of it is in sight.
    for (int topology = 0; scene->is_flat_board && topology < TOPOLOGY_COUNT; topology++) {
        within_reach[topology] = map_has_tile(scene_map(scene), TILE_FIRST_TRIGGER + topology);
    }
    for (int i = 0; i < scene->surroundings.count; i++) {
        const Thing *thing = things_first_in(&scene->things, scene->surroundings.bearings[i].cell);
        if (thing && thing->kind == THING_TRIGGER) {
            within_reach[thing->which] = true;
        }
    }
    int count = 0;
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        if (within_reach[topology] && topology != TOPOLOGY_PLANE &&
            topology != (int)scene->match->world.fold.to) {
            offered[count++] = (Topology)topology;
        }
    }
    return count;
}
