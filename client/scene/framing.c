#include "scene/framing.h"

#include "base/alloc.h"

#include <stdlib.h>

static const float NEAREST = 12;
static const float FURTHEST = 36;
// For each cell of the camera's distance, the cells that fit between the top and bottom of the HUD.
static const float CELLS_PER_DISTANCE = 0.66f;
// A flood that covers more than this has found a room too large to frame.
enum { MOST_ROOM_CELLS = 1024 };

typedef struct {
    vec2s least;
    vec2s most;
} Bounds;

// With the walls round it.
static Bounds room_around(const Map *map, Cell head) {
    Bounds bounds = {cell_centre(map, head), cell_centre(map, head)};
    bool *seen = alloc_zeroed((size_t)map_cell_count(map), sizeof *seen);
    Cell cells[MOST_ROOM_CELLS] = {head};
    for (int next = 0, count = 1; next < count * SIDE_COUNT; next++) {
        Cell cell =
            space_gluing(map, TOPOLOGY_PLANE, cells[next / SIDE_COUNT], next % SIDE_COUNT).cell;
        if (cell == CELL_NONE || seen[cell]) {
            continue;
        }
        seen[cell] = true;
        bounds.least = glms_vec2_minv(bounds.least, cell_centre(map, cell));
        bounds.most = glms_vec2_maxv(bounds.most, cell_centre(map, cell));
        if (!tile_is_solid(map->tiles[cell]) && count < MOST_ROOM_CELLS) {
            cells[count++] = cell;
        }
    }
    free(seen);
    // And some of what shows through its portals.
    return (Bounds){sub2(bounds.least, v2(2, 2)), add2(bounds.most, v2(2, 2))};
}

Framing framing_of_board(const Map *map, const SnakePose *pose, float aspect) {
    Bounds bounds = {v2(0, 0), v2((float)map->width, (float)map->height)};
    if (map->portal_count > 0 && map->view != VIEW_SURFACE) {
        bounds = room_around(map, pose->head_segment.cell);
    }
    // What lies over a seam is part of the puzzle too.
    vec2s size =
        glms_vec2_adds(sub2(bounds.most, bounds.least), map->topology == TOPOLOGY_PLANE ? 0 : 3);
    size = side_dx(pose->up) ? v2(size.y, size.x) : size;
    float distance = fmaxf(1.1f * size.x / fmaxf(aspect, 1), size.y) / CELLS_PER_DISTANCE;
    return distance > FURTHEST ? (Framing){pose->head.point, FURTHEST / 2}
                               : (Framing){glms_vec2_lerp(bounds.least, bounds.most, 0.5f),
                                           fmaxf(distance, NEAREST)};
}
