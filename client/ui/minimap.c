#include "ui/minimap.h"

#include "scene/palette.h"
#include "system/files.h"

static const float MARGIN = 16;
static const float PADDING = 16;
static const float CAPTION_HEIGHT = 20;
// Beyond this the letters would hide the map.
enum { MOST_LETTERED_PORTALS = 12 };
enum { MIRROR_BARS = 4 };

const char *surface_title(Topology topology) {
    static const char *const TITLES[TOPOLOGY_COUNT] = {"Plane", "Sphere", "Torus", "Klein bottle",
                                                       "Projective plane"};
    return TITLES[topology];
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
    // Barred, as on the floor.
    for (int bar = 1; seam.mirrored && weight >= 1 && bar < 2 * MIRROR_BARS; bar += 2) {
        vec2s from = glms_vec2_lerp(middle, corner, (float)bar / (2 * MIRROR_BARS));
        canvas_line(canvas, sub2(from, scale2(out, 1.5f)), add2(from, scale2(out, 1.5f)), 2, INK);
    }
    if (seam.open) {
        canvas_arrow(canvas, glms_vec2_lerp(middle, corner, 0.5f), seam.arrow, weight * 7.5f,
                     colour);
    }
}

void minimap_draw_edges(Canvas *canvas, Box box, const Map *map, Topology topology, float weight) {
    for (int half = 0; half < 2 * SIDE_COUNT; half++) {
        draw_half_edge(canvas, box, map, topology, half / 2, half % 2, weight);
    }
}

static void draw_portal_letters(Canvas *canvas, Box box, const Map *map) {
    for (int i = 0;
         i < map->portal_count && map->portal_count <= MOST_LETTERED_PORTALS && !map->room_size;
         i++) {
        const Portal *portal = &map->portals[i];
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            Cell cell = portal_end_cell(map, *end, portal->width / 2);
            vec2s at = glms_vec2_sub(on_minimap(box, map, cell_centre(map, cell)),
                                     glms_vec2_scale(side_vector((int)end->side), 8));
            canvas_text(canvas, at,
                        (TextStyle){10, colour_for_screen(portal_colour(i), 1), ALIGN_CENTRE, true,
                                    .backed = true},
                        "%c", 'A' + i);
        }
    }
}

static void draw_pieces(Canvas *canvas, Box box, const Scene *scene) {
    const Map *map = scene_map(scene);
    const Board *board = &scene->match->quest.board;
    float size = box.width / (float)map->width;
    for (Cell cell = 0; map->kind == MAP_QUEST && size >= 2 && cell < map_cell_count(map); cell++) {
        vec2s at = on_minimap(box, map, cell_centre(map, cell));
        bool shut = map->tiles[cell] == TILE_DOOR && !board_doors_are_open(board);
        if (shut || board_has_crate(board, cell)) {
            canvas_box(canvas,
                       (Box){at.x - 0.42f * size, at.y - 0.42f * size, 0.84f * size, 0.84f * size},
                       1, shut ? ALARM : colour_for_screen(crate_colour(), 1));
        } else if (tile_is_target(map->tiles[cell])) {
            canvas_disc(canvas, at, 0.22f * size, colour_for_screen(crate_colour(), 1));
        }
    }
}

static float longest_side(const Canvas *canvas) {
    // On a phone held sideways, it has to fit between the standings and the thumb.
    return canvas_is_small(canvas) ? fmaxf(56, fminf(104, canvas->height - canvas->foot - 166))
                                   : 184;
}

Box minimap_room(const Canvas *canvas) {
    float width = longest_side(canvas) + 2 * PADDING;
    float height = width + CAPTION_HEIGHT;
    return (Box){canvas->width - MARGIN - width, canvas->height - canvas->foot - MARGIN - height,
                 width, height};
}

Box minimap_draw(Canvas *canvas, const Scene *scene, GLuint picture) {
    const Map *map = scene_map(scene);
    Topology topology = scene->match->world.fold.to;
    float scale = longest_side(canvas) / fmaxf((float)map->width, (float)map->height);
    Box box = {.width = (float)map->width * scale, .height = (float)map->height * scale};
    Box panel = {.width = minimap_room(canvas).width,
                 .height = box.height + 2 * PADDING + CAPTION_HEIGHT};
    panel.x = canvas->width - MARGIN - panel.width;
    panel.y = canvas->height - canvas->foot - MARGIN - panel.height;
    box.x = panel.x + (panel.width - box.width) / 2;
    box.y = panel.y + PADDING;
    canvas_box(canvas, panel, 12, PANEL);
    canvas_image(canvas, box, picture, INK);
    minimap_draw_edges(canvas, box, map, topology, 1);
    draw_portal_letters(canvas, box, map);
    draw_pieces(canvas, box, scene);
    const SnakePose *pose = scene->followed == SNAKE_NONE ? NULL : &scene->poses[scene->followed];
    if (pose && pose->alive) {
        vec2s head = on_minimap(box, map, pose->head.point);
        canvas_disc(canvas, head, 7 + (scene->reduced_motion ? 0 : sinf(6 * (float)scene->clock)),
                    faded(INK, 0.3f));
        canvas_disc(canvas, head, 3.5f, INK);
    }
    const char *title = map->room_size ? (map->rooms_at_corner == 3 ? "Cube" : "Hyperbolic")
                                       : surface_title(topology);
    title = map_is_a_band(map) ? (topology == TOPOLOGY_TORUS ? "Cylinder" : "Möbius strip") : title;
    bool mirrored = pose && pose->alive && pose->head_segment.mirrored;
    canvas_text(
        canvas, v2(panel.x + panel.width / 2, panel.y + panel.height - 15),
        (TextStyle){13, FAINT_INK, ALIGN_CENTRE}, "%s",
        !mirrored ? title
                  : (canvas_is_small(canvas) ? "Mirrored" : path_of("%s · mirrored", title).text));
    return panel;
}
