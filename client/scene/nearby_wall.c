#include "scene/nearby_wall.h"

#include "scene/palette.h"

enum { CHOSEN_STEPS = 3, KEPT_STEPS = 5 };
// A wall is kept for this long at any speed, so that the advice cannot flash.
static const float LEAST_SECONDS = 0.6f;
static const float FADING_SECONDS = 0.1f;

static bool is_blocked(const Space *space, const Surroundings *around, Cell cell, Side side) {
    return space_blocks(space, space_link(space, around->topology, cell, side));
}

// A snake that runs to the end of a passage has nowhere to be turned to.
static bool is_in_passage(const Space *space, const Surroundings *around, Cell cell) {
    return (is_blocked(space, around, cell, SIDE_NORTH) &&
            is_blocked(space, around, cell, SIDE_SOUTH)) ||
           (is_blocked(space, around, cell, SIDE_EAST) &&
            is_blocked(space, around, cell, SIDE_WEST));
}

// A closed side has only a thin kerb, and the unfolded view shows nothing beyond it.
static vec2s point_on_wall(const Space *space, const Surroundings *around, Cell cell, Side side) {
    bool is_closed = space_link(space, around->topology, cell, side).cell == CELL_NONE;
    return add2(side_middle(&space->map, cell, side),
                scale2(side_vector((int)side), is_closed ? -0.01f : 0.5f));
}

static bool is_kept(const NearbyWall *wall, const Space *space, const Surroundings *around) {
    const Bearing *bearing = surroundings_find(around, wall->cell);
    bool is_near = bearing && bearing->steps <= KEPT_STEPS && bearing->portal_mouth == CELL_NONE;
    return (is_near || wall->seconds < LEAST_SECONDS) &&
           is_blocked(space, around, wall->cell, wall->side);
}

static bool choose(NearbyWall *wall, const Space *space, const Surroundings *around) {
    for (int i = 0; i < around->count && around->bearings[i].steps <= CHOSEN_STEPS; i++) {
        const Bearing *bearing = &around->bearings[i];
        if (bearing->portal_mouth != CELL_NONE || dot2(bearing->offset, around->ahead) < 0 ||
            is_in_passage(space, around, bearing->cell)) {
            continue;
        }
        for (int side = 0; side < SIDE_COUNT; side++) {
            if (is_blocked(space, around, bearing->cell, side)) {
                *wall = (NearbyWall){.cell = bearing->cell,
                                     .side = side,
                                     .point = point_on_wall(space, around, bearing->cell, side)};
                return true;
            }
        }
    }
    return false;
}

void nearby_wall_update(NearbyWall *wall, const World *world, const Surroundings *surroundings,
                        float seconds) {
    const Space *space = world->space;
    bool is_shown = false;
    // While an arena closes in, the floor beside a wall may kill.
    if (surroundings && !edges_look_deadly(&space->map) && !world->zone.stages) {
        is_shown = wall->strength > 0 ? is_kept(wall, space, surroundings)
                                      : choose(wall, space, surroundings);
    }
    wall->seconds += seconds;
    float change = seconds / FADING_SECONDS;
    wall->strength = glm_clamp_zo(wall->strength + (is_shown ? change : -change));
}
