#include "scene/markings.h"

#include "scene/geometry.h"

// Returns 0 at each whole number, rising to 1 between them.
static float zigzag(float value) {
    return 1 - 2 * fabsf(value - floorf(value) - 0.5f);
}

// Returns 1 below the edge and 0 above it.
static float under(float value, float edge) {
    return 1 - glm_smoothstep(edge - 0.04f, edge + 0.04f, value);
}

static float plain_marking(int pattern, float along, float across) {
    float diamond = zigzag(2 * along) + 3.4f * across;
    switch (pattern) {
    case 0:
        return 2 * under(diamond, 0.45f) - under(diamond, 0.8f);
    case 1:
        return -under(zigzag(2 * along), 0.42f);
    case 2:
        return -0.75f * under(4 * across, 0.4f);
    case 3:
        return -under(hypotf(zigzag(2 * along), 4 * across), 0.62f);
    case 4:
        return 0;
    default:
        return -under(zigzag(along), 0.5f);
    }
}

static float mode_skin_marking(int pattern, float along, float across) {
    float sine = sinf(2 * TAU * along);
    switch (pattern - PLAIN_PATTERNS) {
    case ACHIEVEMENT_LAND_GRAB:
        return 2 * under(fminf(zigzag(3 * along), zigzag(3 * across + 0.5f)), 0.2f) - 0.9f;
    case ACHIEVEMENT_FOLD_CLAIM:
        return 2 * under(fabsf(4 * across - 0.55f), 0.16f) * under(zigzag(4 * along), 0.6f) - 0.8f;
    case ACHIEVEMENT_CUT:
        return 2 * under(5 * across, 1.4f * (2 * along - floorf(2 * along))) - 1;
    case ACHIEVEMENT_TRAILS:
        return 2 * under(4 * across, 0.25f) - 1;
    case ACHIEVEMENT_BOTH_HANDS:
        return 2 * under(zigzag(along), 0.5f) - 1;
    case ACHIEVEMENT_CAPTAIN:
        return sinf(TAU * (4 * along + 3 * across * (sine > 0 ? 1.0f : -1.0f)));
    default:
        return plain_marking(pattern, along, across);
    }
}

float marking_at(int pattern, float along, float across) {
    float disc = hypotf(zigzag(2 * along), 3.4f * across);
    float sine = sinf(2 * TAU * along);
    switch (pattern - PLAIN_PATTERNS) {
    case ACHIEVEMENT_FOLD:
        return 1.6f * (2 * along + across - floorf(2 * along + across)) - 0.9f;
    case ACHIEVEMENT_MIRRORED:
        return 2 * under(zigzag(2 * along - 2 * across), 0.4f) - 1;
    case ACHIEVEMENT_ROUND_THE_WORLD:
        return 2 * under(zigzag(2 * along), 0.16f) - under(zigzag(2 * along), 0.5f);
    case ACHIEVEMENT_MIRRORED_TAIL:
        return 2 * under(zigzag(2 * along) + zigzag(2 * across), 1) - 1;
    case ACHIEVEMENT_ALL_SURFACES:
        return (2 * under(zigzag(3 * along), 0.5f) - 1) *
               (2 * under(zigzag(2.4f * across), 0.5f) - 1);
    case ACHIEVEMENT_PORTALS:
        return 2 * under(fabsf(disc - 0.6f), 0.13f) - under(disc, 0.9f);
    case ACHIEVEMENT_MIRRORED_CATCH:
        return 2 * under(fabsf(4 * across - zigzag(3 * along)), 0.25f) - 1;
    case ACHIEVEMENT_CAVE:
        return 1.3f *
                   under(hypotf(zigzag(5 * along + 0.5f * roundf(5 * across)), zigzag(5 * across)),
                         0.7f) -
               1;
    case ACHIEVEMENT_CURVED:
        return sinf(TAU * (4 * across + 0.22f * sine));
    case ACHIEVEMENT_SURVIVOR:
        return -under(zigzag(5 * along + 2 * across * across + 0.1f * sine), 0.62f - 1.2f * across);
    case ACHIEVEMENT_PAR:
        return 2 * under(sqrtf(zigzag(2 * along)) + sqrtf(3 * across), 1) - 1;
    case ACHIEVEMENT_COMPANY:
        return 2 * under(fabsf(3.6f * across - fabsf(sine)), 0.22f) - 0.9f;
    default:
        return mode_skin_marking(pattern, along, across);
    }
}
