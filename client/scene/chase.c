#include "scene/chase.h"

static const float CHASE_CELLS = 19;
// A plane has no horizon, so more of it is worth showing.
static const float PLANE_ZOOM = 1.2f;
static const float SMALLEST_SCALE = 0.7f;
static const float LARGEST_SCALE = 3;

WayAhead chase_way_ahead(const Folding *folding, const Map *map, Segment segment, float along) {
    Shape shape = folding->shape;
    WayAhead way = {.head = stance_on_segment(shape, map, segment, along).frame};
    float side = folding->side;
    for (int i = 0; i < WAY_CELLS; i++) {
        mat4s frame = stance_on_segment(shape, map, segment, along).frame;
        way.positions[i] = frame_position(frame);
        way.ups[i] = scale3(unit3(frame_up(frame)), side);
        Link link = space_gluing(map, (Topology)shape.to, segment.cell, segment.left_by);
        if (link.cell == CELL_NONE) {
            continue;
        }
        Segment next = segment_through(link, false);
        if (distance3(frame_position(stance_on_segment(shape, map, segment, 1).frame),
                      frame_position(stance_on_segment(shape, map, next, 0).frame)) < 0.5f) {
            side = link.mirrored ? -side : side;
            segment = next;
        }
    }
    return way;
}

CameraGoal chase_head(const Folding *folding, const WayAhead *way, float zoom) {
    // The camera leans round a tight bend before the snake gets there.
    static const float WEIGHTS[WAY_CELLS] = {1.5f, 1.1f, 1, 1, 0.5f};
    vec3s up = v3(0, 0, 0);
    for (int i = 0; i < WAY_CELLS; i++) {
        up = add3(up, scale3(way->ups[i], WEIGHTS[i]));
    }
    mat4s frame = way->head;
    vec3s own_up = way->ups[0];
    up = length3(up) > 1e-3f ? unit3(up) : own_up;
    vec3s left = cross3(own_up, unit3(frame_forward(frame)));
    vec3s forward = cross3(left, up);
    float scale = glm_clamp(length3(frame_up(frame)), SMALLEST_SCALE, LARGEST_SCALE);
    zoom *= folding->shape.to == TOPOLOGY_PLANE ? PLANE_ZOOM : 1;
    return (CameraGoal){frame_position(frame), up,
                        length3(forward) > 1e-3f ? unit3(forward) : own_up,
                        CHASE_CELLS * sqrtf(scale) * zoom, scale};
}

float shape_radius(Shape shape) {
    return 0.5f * hypotf(shape.width, shape.height);
}

CameraGoal chase_overview(const Folding *folding, float seconds) {
    // How much of the flat map's radius each surface fills.
    static const float SHARES[TOPOLOGY_COUNT] = {0.85f, 0.45f, 0.52f, 0.52f, 0.58f};
    Shape shape = folding->shape;
    float angle = 0.25f * seconds;
    vec3s up = v3(0, shape.to_hand, 0);
    vec3s forward = v3(sinf(angle), 0, -cosf(angle));
    if (shape.to != TOPOLOGY_PLANE) {
        up = unit3(v3(0.55f * sinf(angle), 0.45f * shape.to_hand, 0.8f));
        forward = unit3(cross3(up, v3(shape.to_hand, 0, 0)));
    }
    return (CameraGoal){v3(0, 0, 0), up, forward, 2.6f * SHARES[shape.to] * shape_radius(shape), 0};
}

CameraGoal chase_from_afar(const Folding *folding, CameraGoal near) {
    near.anchor = v3(0, 0, 0);
    near.distance = fmaxf(1.1f * chase_overview(folding, 0).distance, near.distance);
    near.steadiness = 1;
    return near;
}
