#include "scene/chase.h"

static const float CHASE_CELLS = 22;
// It has the head in the middle, and must show as far below that as the other does above.
static const float STEADY_ZOOM = 1.3f;
// A plane has no horizon, so more of it is worth showing.
static const float PLANE_ZOOM = 1.05f;
// The camera leans by this many times the angle at which the floor ahead falls away.
static const float LEAN = 1.4f;
static const float LEAN_CELLS = 8;
static const float OVERVIEW_RADII = 2.6f;

// From the focus to a point that is `offset` cells from it.
static vec3s way_to(const Folding *folding, vec2s offset) {
    float late = late_blend(folding->shape);
    vec3s to = magnifier_way_to(&folding->to, offset);
    return late < 1 ? mix3(magnifier_way_to(&folding->from, offset), to, late) : to;
}

static vec3s level(vec3s way) {
    return hypotf(way.x, way.z) > 1e-4f ? unit3(v3(way.x, 0, way.z)) : v3(0, 0, -1);
}

CameraGoal chase_head(const Folding *folding, vec2s top, vec2s heading, bool steady, float zoom) {
    vec3s ahead = way_to(folding, scale2(heading, LEAN_CELLS));
    float lean =
        LEAN * glm_clamp(atan2f(-ahead.y, hypotf(ahead.x, ahead.z)), 0, 0.6f) * folding->amount;
    vec3s axis = cross3(v3(0, 1, 0), level(ahead));
    lean *= steady ? 0.7f : 1;
    zoom *= (folding->shape.to == TOPOLOGY_PLANE ? PLANE_ZOOM : 1) * (steady ? STEADY_ZOOM : 1);
    // Cells grow as they leave a pinch.
    zoom *= glm_clamp(length3(ahead) / (LEAN_CELLS + 1), 1, 1.5f);
    return (CameraGoal){scale3(ahead, steady ? 0.15f : 0.05f),
                        glms_vec3_rotate(v3(0, 1, 0), lean, axis),
                        glms_vec3_rotate(level(way_to(folding, scale2(top, 3))), lean, axis),
                        CHASE_CELLS * zoom, steady};
}

CameraGoal chase_overview(const Folding *folding, float seconds) {
    float angle = 0.25f * seconds;
    vec3s up = v3(0, 1, 0);
    vec3s forward = v3(sinf(angle), 0, -cosf(angle));
    if (folding->shape.to != TOPOLOGY_PLANE) {
        up = unit3(v3(0.55f * sinf(angle), 0.45f, 0.8f));
        forward = unit3(cross3(up, v3(1, 0, 0)));
    }
    mat4s rotation = folding->to.rotation;
    return (CameraGoal){folding_centre(folding), apply_matrix(rotation, up, 0),
                        apply_matrix(rotation, forward, 0),
                        OVERVIEW_RADII * folding_radius(folding)};
}

CameraGoal chase_from_afar(const Folding *folding, CameraGoal near) {
    near.anchor = folding_centre(folding);
    near.distance = fmaxf(1.1f * OVERVIEW_RADII * folding_radius(folding), near.distance);
    near.steadiness = 1;
    return near;
}
