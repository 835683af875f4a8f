#include "scene/folding.h"

static const float FOLD_SECONDS = (float)FOLD_TICKS / TICKS_PER_SECOND;
static const float FLIP_SECONDS = 0.35f;
static const float AMOUNT_RATE = 4;
static const float ALIGN_RATE = 8;

Folding folding_start(const World *world) {
    vec2s size = v2((float)world->space->map.width, (float)world->space->map.height);
    Topology topology = fold_topology_on(world->fold, world->tick);
    Magnifier magnifier = magnifier_start(topology, size);
    Folding folding = {.shape = shape_at_rest(topology, size.x, size.y),
                       .from = magnifier,
                       .to = magnifier,
                       .progress = 1};
    folding_follow(&folding, scale2(size, 0.5f), false, 0, INFINITY);
    return folding;
}

void folding_advance(Folding *folding, Fold fold, double time, float seconds) {
    Shape *shape = &folding->shape;
    if (folding->progress >= 1 && shape->to != (int)fold.to) {
        folding->from = folding->to;
        folding->to = magnifier_start(fold.to, folding->from.size);
        magnifier_follow(&folding->to, &(MagnifierMoment){.head = folding->head,
                                                          .amount = folding->amount,
                                                          .seconds = INFINITY});
        magnifier_align(&folding->to, &folding->from, 1);
        shape->from = shape->to;
        shape->to = (int)fold.to;
        folding->progress = 0;
    }
    // The client hears of a fold late, so the fold runs a little faster rather than start with a
    // jump.
    float seconds_left = (float)((double)(fold.started + FOLD_TICKS) - time) / TICKS_PER_SECOND;
    float rate = (1 - folding->progress) / fmaxf(seconds_left + seconds, 1e-3f);
    folding->progress += seconds * glm_clamp(rate, 1 / FOLD_SECONDS, 1.5f / FOLD_SECONDS);
    folding->progress = fminf(folding->progress, 1);
    shape->blend = glm_smoothstep(0, 1, folding->progress);
}

void folding_follow(Folding *folding, vec2s head, bool mirrored, float amount, float seconds) {
    folding->amount = glm_lerp(folding->amount, amount, ease_share(AMOUNT_RATE, seconds));
    MagnifierMoment moment = {.head = head,
                              .changed_hand = mirrored != folding->mirrored,
                              .amount = folding->amount,
                              .seconds = seconds};
    folding->head = head;
    folding->mirrored = mirrored;
    magnifier_follow(&folding->to, &moment);
    // Both surfaces lie the same way under the player, so it is the rest of the world that moves.
    if (folding->progress < 1) {
        magnifier_follow(&folding->from, &moment);
        magnifier_align(&folding->to, &folding->from, ease_share(ALIGN_RATE, seconds));
    }
    folding->shape.from_placement = folding->from.placement;
    folding->shape.to_placement = folding->to.placement;
    float wanted_flip = (mirrored ? -1.0f : 1.0f) * magnifier_hand(&folding->to);
    float turn = -wanted_flip * seconds * GLM_PIf / FLIP_SECONDS;
    folding->flip_angle = glm_clamp(folding->flip_angle + turn, 0, GLM_PIf);
    folding->flip = cosf(folding->flip_angle);
}

vec3s folding_centre(const Folding *folding) {
    return mix3(frame_position(folding->from.placement.transform),
                frame_position(folding->to.placement.transform), folding->shape.blend);
}

float folding_radius(const Folding *folding) {
    // Each surface fills this share of the flat map's radius.
    static const float SHARES[TOPOLOGY_COUNT] = {0.85f, 0.45f, 0.45f, 0.46f, 0.58f};
    Shape shape = folding->shape;
    return 0.5f * hypotf(shape.width, shape.height) *
           glm_lerp(SHARES[shape.from] * folding->from.scale, SHARES[shape.to] * folding->to.scale,
                    shape.blend);
}
