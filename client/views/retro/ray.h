// A ray that steps from cell to cell by the link table, so it goes wherever a snake could.
#pragma once

#include "scene/map_pose.h"

// Distances are in lengths of the direction that it started with.
typedef struct {
    // The ray is the pose's forward line, carried through each link on the way.
    MapPose line;
    Cell cell;
    // Where it enters and leaves that cell.
    float near;
    float far;
    Side entered_by;
    Side leaves_by;
} Ray;

// The point is inside the cell.
Ray ray_start(const Map *map, Cell cell, vec2s point, vec2s direction);
// Returns false, and stays, at a closed side.
bool ray_step(Ray *ray, const Space *space, Topology topology);

static inline vec2s ray_point(const Ray *ray, float distance) {
    return add2(ray->line.origin, scale2(ray->line.forward, distance));
}
