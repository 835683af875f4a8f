// Space of constant curvature K, in units of cells. A point is four numbers with
// K (x² + y² + z²) + w² = 1, so K = 0 is flat space and a lens can ease through it. Like surface.h,
// this text is both C and GLSL.

// The point that lies as far from the origin, and in the same direction, as `offset` does in flat
// space. Series for the sine and cosine of a quarter of the angle serve for either sign of K.
SHARED vec4s port(vec3s offset, float curvature) {
    float square = curvature * dot3(offset, offset);
    float x = square / 16.0f;
    float sine = 1.0f - x / 6.0f * (1.0f - x / 20.0f * (1.0f - x / 42.0f * (1.0f - x / 72.0f)));
    float cosine =
        1.0f -
        x / 2.0f *
            (1.0f - x / 12.0f * (1.0f - x / 30.0f * (1.0f - x / 56.0f * (1.0f - x / 90.0f))));
    float half_sine = sine * cosine;
    float half_cosine = 1.0f - 2.0f * x * sine * sine;
    return v4(scale3(offset, half_sine * half_cosine),
              1.0f - 0.5f * square * half_sine * half_sine);
}

// The same for a room, whose straight lines must stay straight so that it fits its neighbours.
SHARED vec4s project(vec3s offset, float curvature) {
    float scale = 1.0f / sqrtf(fmaxf(1.0f + curvature * dot3(offset, offset), 0.01f));
    return v4(scale3(offset, scale), scale);
}

// `place` is a height over a point of the floor. A `room_scale` of 0 means a lens.
SHARED vec4s curved_point(vec3s place, float curvature, float room_scale) {
    vec3s ground = v3(place.x, 0.0f, place.z);
    vec4s foot = room_scale > 0.0f ? project(scale3(ground, room_scale), curvature)
                                   : port(ground, curvature);
    vec4s rise = port(v3(0.0f, place.y, 0.0f), curvature);
    return v4(v3(foot.x * rise.w, rise.y, foot.z * rise.w), foot.w * rise.w);
}

// The direction from one point to another, carried back to the origin by the inverse of the
// isometry that carries normals out, so that it can meet them in an ordinary dot product. Its
// length is the sine, or hyperbolic sine, of the distance.
SHARED vec3s seen_from(vec4s from, vec4s to, float curvature) {
    vec3s here = v3(from.x, from.y, from.z);
    vec3s there = v3(to.x, to.y, to.z);
    return sub3(there,
                scale3(here, to.w + curvature * dot3(here, there) / fmaxf(1.0f + from.w, 1e-3f)));
}
