#include "scene/threat.h"

// The warning stays on one rival for this long, so that it cannot flicker between two.
static const float LEAST_SECONDS = 0.34f;
static const float GLIDING_RATE = 10;
// The point jumps any further than this, as it must over a seam.
static const float LONGEST_GLIDE = 4;

// The eye judges by a straight line, so that counts for more than the steps round any wall. A head
// is a little nearer than it is, since it can come to meet the player.
static float distance_of(const Bearing *bearing, bool is_head) {
    float distance = (2 * length2(bearing->offset) + (float)bearing->steps) / 3;
    return is_head ? 0.85f * distance : distance;
}

// Returns the nearest cell of that rival, or with SNAKE_NONE of any rival, or else CELL_NONE.
static Cell nearest_cell(const ThreatMoment *moment, int seat) {
    const Surroundings *around = moment->surroundings;
    if (moment->warned == SNAKE_NONE) {
        return CELL_NONE;
    }
    Cell nearest = CELL_NONE;
    float least = INFINITY;
    for (int i = 0; i < around->count && around->bearings[i].steps <= THREAT_STEPS; i++) {
        const Bearing *bearing = &around->bearings[i];
        int occupant = world_occupant(moment->world, bearing->cell);
        if (occupant == SNAKE_NONE || (seat != SNAKE_NONE && occupant != seat) ||
            world_are_allies(moment->world, occupant, moment->warned)) {
            continue;
        }
        bool is_head = snake_head(&moment->world->snakes[occupant]).cell == bearing->cell;
        float distance = distance_of(bearing, is_head);
        if (distance < least) {
            least = distance;
            nearest = bearing->cell;
        }
    }
    return nearest;
}

void threat_update(Threat *threat, const ThreatMoment *moment) {
    threat->seconds += moment->seconds;
    Cell cell = threat->seconds < LEAST_SECONDS ? nearest_cell(moment, threat->seat) : CELL_NONE;
    if (cell == CELL_NONE) {
        cell = nearest_cell(moment, SNAKE_NONE);
    }
    if (cell == CELL_NONE) {
        *threat = (Threat){.seat = SNAKE_NONE};
        return;
    }
    int seat = world_occupant(moment->world, cell);
    vec2s centre = cell_centre(&moment->world->space->map, cell);
    if (seat != threat->seat) {
        *threat = (Threat){.seat = seat, .point = centre};
    }
    threat->cell = cell;
    if (moment->reduced_motion || length2(sub2(centre, threat->point)) > LONGEST_GLIDE) {
        threat->point = centre;
    }
    threat->point =
        glms_vec2_lerp(threat->point, centre, ease_share(GLIDING_RATE, moment->seconds));
}
