#include "scene/folding.h"

static const float FOLD_SECONDS = (float)FOLD_TICKS / TICKS_PER_SECOND;
static const float FLIP_SECONDS = 0.35f;

static bool has_an_outside(int surface) {
    return surface != TOPOLOGY_KLEIN && surface != TOPOLOGY_PROJECTIVE;
}

Folding folding_start(const World *world) {
    const Map *map = &world->space->map;
    int surface = (int)fold_topology_on(world->fold, world->tick);
    return (Folding){.shape = {surface, surface, 1, 1, 1, (float)map->width, (float)map->height},
                     .progress = 1,
                     .side = 1,
                     .wanted_flip = 1,
                     .flip = 1};
}

void folding_advance(Folding *folding, Fold fold, double time, float seconds) {
    Shape *shape = &folding->shape;
    if (folding->progress >= 1 && shape->to != (int)fold.to) {
        shape->from = shape->to;
        shape->from_hand = shape->to_hand;
        shape->to = (int)fold.to;
        shape->to_hand = has_an_outside(shape->to) ? folding->side : shape->from_hand;
        folding->progress = 0;
    }
    // News of a fold comes late, so it runs a little faster rather than start with a jump.
    float seconds_left = (float)((double)(fold.started + FOLD_TICKS) - time) / TICKS_PER_SECOND;
    float rate = (1 - folding->progress) / fmaxf(seconds_left + seconds, 1e-3f);
    folding->progress += seconds * glm_clamp(rate, 1 / FOLD_SECONDS, 1.5f / FOLD_SECONDS);
    folding->progress = fminf(folding->progress, 1);
    shape->blend = glm_smoothstep(0, 1, folding->progress);
}

void folding_face(Folding *folding, bool mirrored, float seconds) {
    float hand = mirrored ? -1.0f : 1.0f;
    if (has_an_outside(folding->shape.to)) {
        folding->wanted_flip = hand * folding->shape.to_hand;
    }
    folding->side = hand * folding->wanted_flip;
    float turn = -folding->wanted_flip * seconds * GLM_PIf / FLIP_SECONDS;
    folding->flip_angle = glm_clamp(folding->flip_angle + turn, 0, GLM_PIf);
    folding->flip = cosf(folding->flip_angle);
}
