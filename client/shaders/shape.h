// Where a point of the map lies in space. Like surface.h, this text is both C and GLSL.

// How a surface is magnified, and then turned, scaled and moved. scene/magnifier.h chooses it.
RECORD(Placement) {
    mat4s transform;
    // The focus runs from -1 to 1 across the map.
    vec2s focus;
    float strength;
};

// What the map is drawn on: one surface, or two while it folds. A surface is numbered as its
// topology is.
RECORD(Shape) {
    int from;
    int to;
    Placement from_placement;
    Placement to_placement;
    // The blend runs from 0 to 1. At 1 the shape is at rest, and `from` is not used.
    float blend;
    float width;
    float height;
};

SHARED vec2s shape_unit_point(Shape shape, vec2s point) {
    return v2(2.0f * point.x / shape.width - 1.0f, 2.0f * point.y / shape.height - 1.0f);
}

SHARED float cells_from_old_focus(Shape shape, vec2s p) {
    return cells_between(shape.from, p, shape.from_placement.focus, v2(shape.width, shape.height));
}

// The old links hold until a fold ends, so the floor near the focus is the last to change.
SHARED float late_blend(Shape shape) {
    return glm_smoothstep(0.7f, 1.0f, shape.blend);
}

// How far the point is from the focus, on foot.
SHARED float shape_distance(Shape shape, vec2s point) {
    vec2s p = shape_unit_point(shape, point);
    return glm_lerp(
        cells_from_old_focus(shape, p),
        cells_between(shape.to, p, shape.to_placement.focus, v2(shape.width, shape.height)),
        late_blend(shape));
}

// The matrix that takes (map x, height, map y), measured from `point` in cells, into space. Its
// columns are the east tangent, the normal, the south tangent and the position. The normal is as
// long as the cell is wide, so heights follow the local size, though not so far that they loom.
SHARED mat4s shape_frame(Shape shape, vec2s point) {
    const float tallest = 1.5f;
    vec2s size = v2(shape.width, shape.height);
    vec2s p = shape_unit_point(shape, point);
    float blend = glm_lerp(late_blend(shape), shape.blend,
                           glm_smoothstep(7.0f, 22.0f, cells_from_old_focus(shape, p)));
    vec3s position = v3(0.0f, 0.0f, 0.0f);
    vec3s east = position;
    vec3s south = position;
    // This is a loop, since a software renderer runs both arms of an `if`.
    int surfaces = shape.blend < 1.0f ? 2 : 1;
    for (int old = 0; old < surfaces; old++) {
        Placement placement = shape.to_placement;
        if (old == 1) {
            placement = shape.from_placement;
        }
        Patch part = magnified_patch(old == 1 ? shape.from : shape.to, p, size, placement.focus,
                                     placement.strength);
        float share = old == 1 ? 1.0f - blend : blend;
        position =
            add3(position, scale3(apply_matrix(placement.transform, part.position, 1.0f), share));
        east = add3(east, scale3(apply_matrix(placement.transform, part.east, 0.0f), share));
        south = add3(south, scale3(apply_matrix(placement.transform, part.south, 0.0f), share));
    }
    vec3s normal = cross3(south, east);
    // Halfway through a fold the two tangents can line up, or cancel.
    if (dot3(normal, normal) < 1e-20f) {
        east = v3(1e-4f, 0.0f, 0.0f);
        south = v3(0.0f, 0.0f, 1e-4f);
        normal = cross3(south, east);
    }
    float shrink = fminf(sqrtf(2.0f / (dot3(east, east) + dot3(south, south))),
                         tallest / sqrtf(dot3(normal, normal)));
    return frame_of(east, scale3(normal, shrink), south, position);
}
