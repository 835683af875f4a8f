#include "scene/magnifier.h"

#include <stdlib.h>

enum { RING_POINTS = 12 };
static const float FOLLOW_RATE = 17;
static const float STRENGTH_RATE = 3.5f;
// The floor is kept level within the first radius, in cells. Its bend at the second decides the
// strength.
static const float LEVEL_RADIUS = 4;
static const float BEND_RADIUS = 8;
// The bend is in radians, at BEND_RADIUS.
static const float WANTED_BEND = 0.36f;
static const float TRIAL_STRENGTH = 0.6f;
static const float MOST_STRENGTH = 0.82f;
// A glide that would turn the picture over must be this many cells shorter to be taken.
static const float FLIP_COST = 25;

static Slide onto_map(const Magnifier *magnifier, vec2s p) {
    return slide_onto_map(magnifier->surface,
                          (Slide){.point = p, .east = v2(1, 0), .south = v2(0, 1)});
}

// `offset` is in cells from the focus. The tangents run on smoothly over any seam.
static Patch patch_near(const Magnifier *magnifier, vec2s offset, float strength) {
    vec2s size = magnifier->size;
    // On a tiny map the ring would go right round.
    float shrink = fminf(fminf(size.x, size.y) / (3.5f * BEND_RADIUS), 1);
    Slide at = onto_map(magnifier,
                        add2(magnifier->focus, glms_vec2_div(scale2(offset, 2 * shrink), size)));
    Patch patch = magnified_patch(magnifier->surface, at.point, size,
                                  onto_map(magnifier, magnifier->focus).point, strength);
    return patch_of(patch.position, scale3(patch.east, at.east.x), scale3(patch.south, at.south.y),
                    1);
}

typedef struct {
    // These two are means over the ring.
    vec3s normal;
    float cell_size;
    // How far the normals stray from the one at the focus, with most weight on the worst.
    float bend;
} Ring;

static vec3s normal_of(Patch patch) {
    vec3s normal = cross3(patch.south, patch.east);
    return scale3(normal, 1 / (length3(normal) + 1e-20f));
}

static Ring measure_ring(const Magnifier *magnifier, float radius, float strength) {
    vec3s middle = normal_of(patch_near(magnifier, v2(0, 0), strength));
    vec3s sum = v3(0, 0, 0);
    float logarithms = 0;
    float powers = 0;
    for (int i = 0; i < RING_POINTS; i++) {
        float angle = TAU * (float)i / RING_POINTS;
        Patch patch =
            patch_near(magnifier, v2(radius * cosf(angle), radius * sinf(angle)), strength);
        sum = add3(sum, normal_of(patch));
        powers += powf(distance3(normal_of(patch), middle), 6);
        logarithms += logf(length3(cross3(patch.south, patch.east)) + 1e-6f);
    }
    return (Ring){
        .normal = length3(sum) > 1e-3f ? unit3(sum) : v3(0, 1, 0),
        .cell_size = expf(0.5f * logarithms / RING_POINTS),
        .bend = powf(powers / RING_POINTS, 1.0f / 6),
    };
}

// Returns the copy of the map that brings the focus nearest to the head.
static vec2s nearest_copy(const Magnifier *magnifier, vec2s head, bool changed_hand) {
    vec2s best = v2(0, 0);
    if (magnifier->surface == TOPOLOGY_PLANE) {
        return best;
    }
    float least = INFINITY;
    // Of the three by three copies the middle one comes first, so that it wins a tie.
    for (int i = 0; i < 9; i++) {
        div_t place = div((i + 4) % 9, 3);
        vec2s copy = v2((float)place.rem - 1, (float)place.quot - 1);
        vec2s flips = copy_flips(magnifier->surface, copy);
        vec2s way = sub2(image_in_copy(magnifier->surface, magnifier->middle, copy), head);
        float cost = 0.5f * length2(times2(way, magnifier->size)) +
                     ((flips.x != flips.y) == changed_hand ? 0 : FLIP_COST);
        if (cost < least) {
            least = cost;
            best = copy;
        }
    }
    return best;
}

static void keep_beside(Magnifier *magnifier, vec2s head, bool changed_hand) {
    vec2s best = nearest_copy(magnifier, head, changed_hand);
    vec2s flips = copy_flips(magnifier->surface, best);
    magnifier->middle = image_in_copy(magnifier->surface, magnifier->middle, best);
    magnifier->focus = image_in_copy(magnifier->surface, magnifier->focus, best);
    magnifier->side *= flips.x * flips.y;
}

// Two eases in a row are solved exactly, so that the motion is the same at any frame rate.
static void ease_focus(Magnifier *magnifier, vec2s head, float seconds) {
    float time = FOLLOW_RATE * fminf(seconds, 10);
    vec2s middle = sub2(magnifier->middle, head);
    vec2s focus = add2(sub2(magnifier->focus, head), scale2(middle, time));
    magnifier->middle = add2(head, scale2(middle, expf(-time)));
    magnifier->focus = add2(head, scale2(focus, expf(-time)));
}

static void turn(Magnifier *magnifier, float angle, vec3s axis) {
    mat4s turned = glms_mat4_mul(glms_rotate_make(angle, axis), magnifier->rotation);
    // Rounding would build up over hours.
    for (int i = 0; i < 3; i++) {
        vec3s column = glms_vec3(turned.col[i]);
        for (int done = 0; done < i; done++) {
            vec3s other = glms_vec3(turned.col[done]);
            column = sub3(column, scale3(other, dot3(column, other)));
        }
        turned.col[i] = v4(unit3(column), 0);
    }
    magnifier->rotation = turned;
}

static void place(Magnifier *magnifier) {
    vec3s centre = patch_near(magnifier, v2(0, 0), magnifier->placement.strength).position;
    magnifier->placement.focus = onto_map(magnifier, magnifier->focus).point;
    magnifier->placement.transform = glms_translate(
        glms_scale_uni(magnifier->rotation, magnifier->scale), glms_vec3_negate(centre));
}

Magnifier magnifier_start(Topology topology, vec2s size) {
    Magnifier magnifier = {
        .surface = (int)topology, .size = size, .rotation = glms_mat4_identity(), .side = 1};
    magnifier_follow(&magnifier,
                     &(MagnifierMoment){.head = scale2(size, 0.5f), .seconds = INFINITY});
    return magnifier;
}

// Magnifies the surface round the focus, and levels it there.
static void settle(Magnifier *magnifier, float amount, float seconds) {

    // The bend is about in proportion to what is left of the distances.
    float bend = measure_ring(magnifier, BEND_RADIUS, TRIAL_STRENGTH).bend + 1e-6f;
    float needed = glm_clamp(1 - (1 - TRIAL_STRENGTH) * WANTED_BEND / bend, 0, MOST_STRENGTH);
    magnifier->needed_strength =
        glm_lerp(magnifier->needed_strength, needed, ease_share(STRENGTH_RATE, seconds));
    // The power makes half the amount half the zoom.
    magnifier->placement.strength = 1 - powf(1 - magnifier->needed_strength, amount);

    Ring ring = measure_ring(magnifier, LEVEL_RADIUS, magnifier->placement.strength);
    vec3s up = apply_matrix(magnifier->rotation, scale3(ring.normal, magnifier->side), 0);
    vec3s axis = cross3(up, v3(0, 1, 0));
    turn(magnifier, atan2f(length3(axis), up.y),
         length3(axis) > 1e-6f ? scale3(axis, 1 / length3(axis)) : v3(1, 0, 0));
    magnifier->scale = 1 / ring.cell_size;
    place(magnifier);
}

void magnifier_follow(Magnifier *magnifier, const MagnifierMoment *moment) {
    vec2s head = sub2(glms_vec2_div(scale2(moment->head, 2), magnifier->size), v2(1, 1));
    keep_beside(magnifier, head, moment->changed_hand);
    ease_focus(magnifier, head, moment->seconds);
    settle(magnifier, moment->amount, moment->seconds);
}

vec3s magnifier_way_to(const Magnifier *magnifier, vec2s offset) {
    return apply_matrix(magnifier->placement.transform,
                        patch_near(magnifier, offset, magnifier->placement.strength).position, 1);
}

float magnifier_hand(const Magnifier *magnifier) {
    return copysignf(1, glms_mat4_det(magnifier->rotation)) * magnifier->side;
}

vec2s magnifier_east(const Magnifier *magnifier) {
    vec3s east =
        apply_matrix(magnifier->rotation,
                     patch_near(magnifier, v2(0, 0), magnifier->placement.strength).east, 0);
    return glms_vec2_normalize(v2(east.x, east.z));
}

void magnifier_mimic(Magnifier *magnifier, const Magnifier *other, float amount, float seconds) {
    magnifier->middle = other->middle;
    magnifier->focus = other->focus;
    settle(magnifier, amount, seconds);
    if (magnifier_hand(magnifier) != magnifier_hand(other)) {
        magnifier->rotation = glms_mat4_mul(glms_scale_make(v3(-1, 1, 1)), magnifier->rotation);
    }
    vec2s east = magnifier_east(magnifier);
    vec2s wanted = magnifier_east(other);
    turn(magnifier, atan2f(wanted.x, wanted.y) - atan2f(east.x, east.y), v3(0, 1, 0));
    place(magnifier);
}
