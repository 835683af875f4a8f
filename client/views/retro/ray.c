#include "retro/ray.h"

static void find_exit(Ray *ray, const Map *map) {
    vec2s to_centre = sub2(cell_centre(map, ray->cell), ray->line.origin);
    vec2s direction = ray->line.forward;
    float across =
        direction.x == 0 ? INFINITY : (to_centre.x + copysignf(0.5f, direction.x)) / direction.x;
    float down =
        direction.y == 0 ? INFINITY : (to_centre.y + copysignf(0.5f, direction.y)) / direction.y;
    ray->far = fmaxf(fminf(across, down), ray->near);
    ray->leaves_by = across < down ? (direction.x > 0 ? SIDE_EAST : SIDE_WEST)
                                   : (direction.y > 0 ? SIDE_SOUTH : SIDE_NORTH);
}

Ray ray_start(const Map *map, Cell cell, vec2s point, vec2s direction) {
    Ray ray = {.line = {.origin = point, .forward = direction}, .cell = cell};
    find_exit(&ray, map);
    return ray;
}

bool ray_step(Ray *ray, const Space *space, Topology topology) {
    Link link = space_link(space, topology, ray->cell, ray->leaves_by);
    if (link.cell == CELL_NONE) {
        return false;
    }
    if (space->row_of_cell[ray->cell]) {
        ray->line = map_pose_through(ray->line, &space->map, ray->cell, ray->leaves_by, link);
    }
    ray->cell = link.cell;
    ray->entered_by = link.entry;
    ray->near = ray->far;
    find_exit(ray, &space->map);
    return true;
}
