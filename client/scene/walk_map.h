// How far each cell is from the player's head, walking on the surface as it is drawn. The cut-away
// uses it to tell the floor under the player from another sheet of the same surface.
#pragma once

#include "scene/geometry.h"
#include "space/cell_set.h"

// In units of the camera's scale. 255 stands for this or more.
enum { LONGEST_WALK = 32, WALK_MOST_CELLS = 4096 };

typedef struct {
    Cell cell;
    float distance;
    vec3s position;
} WalkStep;

// Owns its memory.
typedef struct {
    uint8_t *distances;
    // Counts updates.
    int version;
    // The cells that are nearer than LONGEST_WALK.
    WalkStep *steps;
    int step_count;
    int *step_of_cell;
    CellSet seen;
    // For each row of the map: whether the last update changed it.
    bool *changed_rows;
} WalkMap;

void walk_map_init(WalkMap *walk, const Map *map);
void walk_map_free(WalkMap *walk);
void walk_map_update(WalkMap *walk, const Map *map, Shape shape, Cell head, float scale);

static inline float walk_map_distance(const WalkMap *walk, Cell cell) {
    return (float)walk->distances[cell] * LONGEST_WALK / 255;
}
