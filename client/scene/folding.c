#include "scene/folding.h"

static const float FOLD_SECONDS = (float)FOLD_TICKS / TICKS_PER_SECOND;
static const float FLIP_SECONDS = 0.35f;
static const float AMOUNT_RATE = 4;
// The sheet lies flat at this share of a fold.
static const float FLAT_PROGRESS = 0.42f;
// The floor is held as far as a snake can go in what is left of the fold, and some cells more.
static const float HELD_CELLS = 11;
static const float LAST_HELD_CELLS = 10;

// An arena with a shorter side than this has too few cells to go round a Klein bottle or Boy's
// surface, whose far side would fill the picture. It is shown curled only this far.
static const float SMALL_SIDE = 28;
static const float OPEN_CURL = 0.35f;

Folding folding_start(const World *world) {
    vec2s size = v2((float)world->space->map.width, (float)world->space->map.height);
    Topology topology = fold_topology_on(world->fold, world->tick);
    Magnifier magnifier = magnifier_start(topology, size);
    Folding folding = {.from = magnifier, .to = magnifier, .progress = 1, .age = INFINITY};
    const Map *map = &world->space->map;
    folding.is_small_arena =
        fminf(size.x, size.y) < SMALL_SIDE && map->kind == MAP_ARENA && !map_is_a_band(map);
    folding_follow(&folding, (FoldingMoment){.head = scale2(size, 0.5f), .seconds = INFINITY});
    return folding;
}

void folding_advance(Folding *folding, Fold fold, double time, float seconds) {
    if (folding->progress >= 1 && folding->to.surface != (int)fold.to) {
        folding->from = folding->to;
        folding->to = magnifier_start(fold.to, folding->from.size);
        magnifier_mimic(&folding->to, &folding->from, folding->amount, INFINITY);
        folding->progress = 0;
        folding->age = 0;
    }
    // The client hears of a fold late, so the fold runs a little faster rather than start with a
    // jump.
    float seconds_left = (float)((double)(fold.started + FOLD_TICKS) - time) / TICKS_PER_SECOND;
    float rate = (1 - folding->progress) / fmaxf(seconds_left + seconds, 1e-3f);
    folding->progress += seconds * glm_clamp(rate, 1 / FOLD_SECONDS, 1.5f / FOLD_SECONDS);
    folding->progress = fminf(folding->progress, 1);
    folding->age += seconds;
}

static const Magnifier *shown_magnifier(const Folding *folding) {
    float changes_at = folding->reduced_motion ? 1 : FLAT_PROGRESS;
    return folding->progress < changes_at ? &folding->from : &folding->to;
}

// A sheet bends as the square of its curl, so it passes through flat without a pause.
static float curl_of(float progress) {
    if (progress < FLAT_PROGRESS) {
        return cosf(GLM_PI_2f * progress / FLAT_PROGRESS);
    }
    return sinf(GLM_PI_2f * (progress - FLAT_PROGRESS) / (1 - FLAT_PROGRESS));
}

static Shape shape_of(const Folding *folding, bool holds_floor) {
    const Magnifier *shown = shown_magnifier(folding);
    Shape shape = shape_at_rest((Topology)shown->surface, shown->size.x, shown->size.y);
    shape.placement = shown->placement;
    shape.is_band = folding->shows_band;
    shape.links = shown->surface;
    shape.held_cells = 2 * MAP_LARGEST_SIDE;
    if (folding->is_small_arena && shown->surface >= TOPOLOGY_KLEIN) {
        shape.curl = glm_lerp(1, OPEN_CURL, folding->amount);
    }
    if (folding->progress < 1 && !folding->reduced_motion) {
        shape.curl *= fminf(curl_of(folding->progress), 0.9999f);
        shape.links = holds_floor ? folding->from.surface : TOPOLOGY_PLANE;
        shape.held_cells = LAST_HELD_CELLS + HELD_CELLS * (1 - folding->progress);
    }
    if (shape.curl < 1) {
        shape.origin = shown->focus;
        shape.flat_east = magnifier_east(shown);
        shape.flat_south = scale2(v2(-shape.flat_east.y, shape.flat_east.x), magnifier_hand(shown));
    }
    return shape;
}

void folding_follow(Folding *folding, FoldingMoment moment) {
    folding->amount =
        glm_lerp(folding->amount, moment.amount, ease_share(AMOUNT_RATE, moment.seconds));
    MagnifierMoment at = {.head = moment.head,
                          .changed_hand = moment.mirrored != folding->mirrored,
                          .amount = folding->amount,
                          .seconds = moment.seconds};
    folding->head = moment.head;
    folding->mirrored = moment.mirrored;
    folding->reduced_motion = moment.reduced_motion;
    // Until the links change, the head crosses the old seams.
    if (folding->progress < 1) {
        magnifier_follow(&folding->from, &at);
        magnifier_mimic(&folding->to, &folding->from, at.amount, at.seconds);
    } else {
        magnifier_follow(&folding->to, &at);
    }
    folding->shape = shape_of(folding, moment.holds_floor);

    float wanted_flip = (moment.mirrored ? -1.0f : 1.0f) * magnifier_hand(&folding->to);
    float turn = -wanted_flip * moment.seconds * GLM_PIf / FLIP_SECONDS;
    folding->flip_angle = glm_clamp(folding->flip_angle + turn, 0, GLM_PIf);
    folding->flip = cosf(folding->flip_angle);
}

vec3s folding_way_to(const Folding *folding, vec2s offset) {
    float curl = folding->shape.curl;
    return add3(magnifier_way_to(shown_magnifier(folding), scale2(offset, curl)),
                scale3(flat_way(folding->shape, offset.x, offset.y), 1 - curl));
}

vec3s folding_centre(const Folding *folding) {
    Shape shape = folding->shape;
    vec3s flat = flat_way(shape, -0.5f * shape.width * shape.origin.x,
                          -0.5f * shape.height * shape.origin.y);
    return mix3(flat, frame_position(shape.placement.transform), shape.curl * shape.curl);
}

float folding_radius(const Folding *folding) {
    // Each surface fills this share of the flat map's radius.
    static const float SHARES[TOPOLOGY_COUNT] = {0.85f, 0.45f, 0.45f, 0.46f, 0.58f};
    Shape shape = folding->shape;
    return 0.5f * hypotf(shape.width, shape.height) *
           glm_lerp(SHARES[TOPOLOGY_PLANE], SHARES[shape.surface] * shown_magnifier(folding)->scale,
                    shape.curl * shape.curl);
}

Palette folding_palette(const Folding *folding, const World *world, int island) {
    int shift = island + TOPOLOGY_COUNT - 1;
    return palette_between((Topology)((folding->from.surface + shift) % TOPOLOGY_COUNT),
                           (Topology)((folding->to.surface + shift) % TOPOLOGY_COUNT),
                           glm_smoothstep(0, 1, folding->progress), world);
}
