#include "scene/threat.h"

// The warning stays on one rival for this long, so that it cannot flicker between two. It leaves
// sooner for one that is within this share of the distance, but not twice running.
static const float LEAST_SECONDS = 0.34f;
static const float MUCH_NEARER = 0.75f;
static const float GLIDING_RATE = 22;
// The point jumps any further than this, or it would cross bare floor.
static const float LONGEST_GLIDE = 2;
static const float CLOSE_DISTANCE = 2.5f;
// A rival becomes urgent within the first distance, and stays so until it is beyond the second.
static const float URGENT_DISTANCE = 4;
static const float CALM_DISTANCE = 7;
// Closeness falls slowly, so that the labels which give way to it cannot flash.
static const float FALLING_SECONDS = 0.6f;

typedef struct {
    Cell cell;
    float distance;
    bool is_much_nearer;
} Nearest;

// The eye judges by a straight line, so that counts for more than the steps round any wall. A head
// can come to meet the player, and what is behind them or beyond a portal matters less.
static float distance_of(const Surroundings *around, const Bearing *bearing, bool is_head) {
    float distance = (2 * length2(bearing->offset) + (float)bearing->steps) / 3 +
                     0.45f * fmaxf(-dot2(bearing->offset, around->ahead), 0);
    if (bearing->portal_mouth != CELL_NONE) {
        distance *= 1.3f;
    }
    return is_head ? 0.9f * distance : distance;
}

// Finds the nearest cell of that rival, or with SNAKE_NONE of any rival.
static Nearest find_nearest(const Threat *threat, const ThreatMoment *moment, int seat) {
    const Surroundings *around = moment->surroundings;
    Nearest nearest = {.cell = CELL_NONE, .distance = INFINITY};
    if (moment->warned == SNAKE_NONE) {
        return nearest;
    }
    for (int i = 0; i < around->count && around->bearings[i].steps <= THREAT_KEPT_STEPS; i++) {
        const Bearing *bearing = &around->bearings[i];
        int occupant = world_occupant(moment->world, bearing->cell);
        if (occupant == SNAKE_NONE || (seat != SNAKE_NONE && occupant != seat) ||
            world_are_allies(moment->world, occupant, moment->warned)) {
            continue;
        }
        if (bearing->steps > THREAT_STEPS && occupant != threat->seat) {
            continue;
        }
        bool is_head = snake_head(&moment->world->snakes[occupant]).cell == bearing->cell;
        float distance = distance_of(around, bearing, is_head);
        if (distance < nearest.distance) {
            nearest = (Nearest){.cell = bearing->cell, .distance = distance};
        }
    }
    return nearest;
}

static Nearest choose(const Threat *threat, const ThreatMoment *moment) {
    Nearest of_all = find_nearest(threat, moment, SNAKE_NONE);
    Nearest kept = find_nearest(threat, moment, threat->seat);
    if (kept.cell == CELL_NONE) {
        return of_all;
    }
    of_all.is_much_nearer = of_all.distance < MUCH_NEARER * kept.distance;
    bool may_leave =
        threat->seconds >= LEAST_SECONDS || (of_all.is_much_nearer && !threat->was_much_nearer);
    return may_leave ? of_all : kept;
}

void threat_update(Threat *threat, const ThreatMoment *moment) {
    threat->seconds += moment->seconds;
    Nearest nearest = choose(threat, moment);
    float closeness = fmaxf(threat->closeness - moment->seconds / FALLING_SECONDS, 0);
    if (nearest.distance <= CLOSE_DISTANCE) {
        closeness = 1;
    }
    if (nearest.cell == CELL_NONE) {
        *threat = (Threat){.seat = SNAKE_NONE, .closeness = closeness};
        return;
    }
    int seat = world_occupant(moment->world, nearest.cell);
    vec2s centre = cell_centre(&moment->world->space->map, nearest.cell);
    if (seat != threat->seat) {
        *threat =
            (Threat){.seat = seat, .point = centre, .was_much_nearer = nearest.is_much_nearer};
    }
    threat->cell = nearest.cell;
    threat->closeness = closeness;
    threat->is_urgent = nearest.distance <= (threat->is_urgent ? CALM_DISTANCE : URGENT_DISTANCE);
    if (moment->reduced_motion || length2(sub2(centre, threat->point)) > LONGEST_GLIDE) {
        threat->point = centre;
    }
    threat->point =
        glms_vec2_lerp(threat->point, centre, ease_share(GLIDING_RATE, moment->seconds));
}

float threat_room_for_labels(const Threat *threat) {
    return 1 - glm_smoothstep(0, 0.3f, threat->closeness);
}
