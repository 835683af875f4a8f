#include "ui/board_frame.h"

// A tiny board would otherwise be a few vast tiles.
static const float LARGEST_CELL = 104;

static bool can_have_tabs(const Map *map) {
    for (int i = 0; i < 2 * map->portal_count; i++) {
        PortalEnd end = map->portals[i / 2].ends[i % 2];
        if (map_is_edge(map, portal_end_cell(map, end, 0), end.side)) {
            return true;
        }
    }
    return !map_is_always_a_plane(map);
}

BoardFrame board_frame_in(Canvas *canvas, const Scene *scene, Box box) {
    const Map *map = scene_map(scene);
    float margin = can_have_tabs(map) ? TAB_DEPTH + 0.24f : 0.25f;
    vec2s cells = v2((float)map->width, (float)map->height);
    float cell = fminf(box.width / (cells.x + 2 * margin), box.height / (cells.y + 2 * margin));
    // Cells of whole pixels meet with no line between them.
    float scale = canvas->pixels_per_unit;
    cell = fmaxf(floorf(fminf(cell, LARGEST_CELL) * scale), 1) / scale;
    vec2s corner = sub2(box_middle(box), scale2(cells, cell / 2));
    return (BoardFrame){.canvas = canvas,
                        .scene = scene,
                        .corner =
                            v2(roundf(corner.x * scale) / scale, roundf(corner.y * scale) / scale),
                        .cell = cell};
}

vec2s board_frame_point(const BoardFrame *frame, vec2s point) {
    return add2(frame->corner, scale2(point, frame->cell));
}

vec2s board_frame_middle(const BoardFrame *frame, Cell cell) {
    return board_frame_point(frame, cell_centre(scene_map(frame->scene), cell));
}

vec2s board_frame_towards(const BoardFrame *frame, Cell cell, Side side, float cells) {
    return add2(board_frame_middle(frame, cell),
                scale2(side_vector((int)side), cells * frame->cell));
}

float board_frame_reach(const BoardFrame *frame, Cell cell, Side side) {
    // A portal belongs to one of the two cells that share its side, so its number is inside that.
    return map_is_edge(scene_map(frame->scene), cell, side) ? 0.5f + TAB_DEPTH : 0.42f;
}
