// The five surfaces. This one text is compiled as C, through
// scene/geometry.h, and into vertex shaders, after dialect.glsl.

#define LEMNISCATE_CONSTANT 2.6220576f
#define BOY_DIAGONAL v2(0.25f * LEMNISCATE_CONSTANT, 0.25f * LEMNISCATE_CONSTANT)

// A point, and how it moves with the map's x and y.
RECORD(Patch) {
    vec3s position;
    vec3s east;
    vec3s south;
};

SHARED Patch patch_of(vec3s position, vec3s east, vec3s south, float scale) {
    Patch made;
    made.position = scale3(position, scale);
    made.east = scale3(east, scale);
    made.south = scale3(south, scale);
    return made;
}

SHARED vec2s complex_times(vec2s a, vec2s b) {
    return v2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

SHARED vec2s complex_times_conjugate(vec2s a, vec2s b) {
    return v2(a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y);
}

// offset + factor * z
SHARED vec2s complex_affine(float offset, float factor, vec2s z) {
    return v2(offset + factor * z.x, factor * z.y);
}

// offset + a * b
SHARED vec2s complex_horner(float offset, vec2s a, vec2s b) {
    return complex_affine(offset, 1.0f, complex_times(a, b));
}

SHARED vec2s complex_minus(vec2s a, vec2s b) {
    return v2(a.x - b.x, a.y - b.y);
}

SHARED float complex_norm(vec2s z) {
    return z.x * z.x + z.y * z.y;
}

SHARED vec2s quartic(vec2s q, float c0, float c1, float c2, float c3, float c4) {
    vec2s high = complex_horner(c2, q, complex_affine(c3, c4, q));
    return complex_horner(c0, q, complex_horner(c1, q, high));
}

// The lemniscate sine is m / n, and its derivative is slope / n^2. It takes a square to a disc or
// a sphere without changing angles, which keeps tiles square.
RECORD(Lemniscate) {
    vec2s m;
    vec2s n;
    vec2s slope;
};

SHARED Lemniscate lemniscate_sine(vec2s z) {
    const float m1 = -1.0f / 60.0f;
    const float m2 = -1.0f / 10080.0f;
    const float m3 = 23.0f / 259459200.0f;
    const float m4 = 107.0f / 7410154752000.0f;
    const float n1 = 1.0f / 12.0f;
    const float n2 = -1.0f / 10080.0f;
    const float n3 = 17.0f / 19958400.0f;
    const float n4 = 283.0f / 435891456000.0f;
    vec2s square = complex_times(z, z);
    vec2s q = complex_times(square, square);
    vec2s m_over_z = quartic(q, 1.0f, m1, m2, m3, m4);
    vec2s m_rate = quartic(q, 1.0f, 5.0f * m1, 9.0f * m2, 13.0f * m3, 17.0f * m4);
    vec2s z_n_rate = quartic(q, 0.0f, 4.0f * n1, 8.0f * n2, 12.0f * n3, 16.0f * n4);
    Lemniscate sine;
    sine.m = complex_times(z, m_over_z);
    sine.n = quartic(q, 1.0f, n1, n2, n3, n4);
    sine.slope = complex_minus(complex_times(m_rate, sine.n), complex_times(m_over_z, z_n_rate));
    return sine;
}

// Each surface below takes p in [-1, 1] x [-1, 1], and is sized so that a typical cell is one unit
// across. Where it can, it has the middle of the map on top and the right way round, so that a
// fold looks like wrapping.

SHARED Patch plane_patch(vec2s p, vec2s size) {
    return patch_of(v3(0.5f * p.x * size.x, 0.0f, 0.5f * p.y * size.y), v3(1.0f, 0.0f, 0.0f),
                    v3(0.0f, 0.0f, 1.0f), 1.0f);
}

// A point of a cross-section, and how it moves with the angles round the ring and round the
// section. Each vec2s is (distance from the axis, offset along it).
RECORD(Section) {
    vec2s point;
    vec2s east;
    vec2s south;
};

// Sweeps a cross-section round a circle.
SHARED Patch ring_patch(vec2s p, vec2s size, Section cross_section, float scale) {
    vec2s section = cross_section.point;
    vec2s east = cross_section.east;
    vec2s south = cross_section.south;
    float sine = sinf(0.5f * TAU * p.x);
    float cosine = cosf(0.5f * TAU * p.x);
    vec3s along =
        v3(east.x * sine + section.x * cosine, east.x * cosine - section.x * sine, east.y);
    return patch_of(v3(section.x * sine, section.x * cosine, section.y),
                    scale3(along, TAU / size.x),
                    scale3(v3(south.x * sine, south.x * cosine, south.y), TAU / size.y), scale);
}

// A torus has a circle. A Klein bottle has a figure 8 that makes half a turn on its way round. The
// usual one, (sin b, sin 2b), has corners tighter than a cell, which no camera can see into. This
// one is squatter, so its lobes are round.
SHARED Section tube_section(int surface, vec2s p, float radius) {
    const float lobe = 0.55f;
    float angle = 0.5f * TAU * (surface == 3 ? p.y + 1.0f : p.y);
    float sine = sinf(angle);
    float cosine = cosf(angle);
    Section section;
    if (surface == 3) {
        vec2s twist = v2(cosf(0.25f * TAU * (p.x + 1.0f)), sinf(0.25f * TAU * (p.x + 1.0f)));
        vec2s eight = complex_times(twist, v2(sine, 2.0f * lobe * sine * cosine));
        section.point = v2(radius + eight.x, eight.y);
        section.east = v2(-0.5f * eight.y, 0.5f * eight.x);
        section.south = complex_times(twist, v2(cosine, lobe * (2.0f - 4.0f * sine * sine)));
    } else {
        section.point = v2(radius + cosine, sine);
        section.east = v2(0.0f, 0.0f);
        section.south = v2(-sine, cosine);
    }
    return section;
}

SHARED Patch tube_patch(int surface, vec2s p, vec2s size) {
    float radius = fmaxf(size.x / size.y, 1.8f);
    return ring_patch(p, size, tube_section(surface, p, radius),
                      sqrtf(size.x * size.y / radius) / TAU);
}

// A cylinder or a Möbius strip, for a map that has only the middle rows of a torus or a Klein
// bottle. A strip as wide as the map would pass through itself, so its cells are narrower than they
// are long.
SHARED Patch band_patch(int surface, vec2s p, vec2s size) {
    float radius = 1.15f * size.x / TAU;
    float angle = surface == 3 ? 0.25f * TAU * (p.x + 1.0f) : 0.25f * TAU;
    float twist = surface == 3 ? 0.5f : 0.0f;
    float half_width = fminf(0.5f * size.y, (surface == 3 ? 0.65f : 1.6f) * radius);
    vec2s across = scale2(v2(cosf(angle), sinf(angle)), half_width);
    vec2s offset = scale2(across, p.y);
    Section section;
    section.point = v2(radius + offset.x, offset.y);
    section.east = scale2(v2(-offset.y, offset.x), twist);
    section.south = scale2(across, 2.0f / TAU);
    return ring_patch(p, size, section, 1.0f);
}

// The tangents vanish at a few points of the border. The position barely moves near them, so a
// point that close is taken from just inside, where it has a normal.
SHARED vec2s away_from_pinch(vec2s p, float distance) {
    const float margin = 0.001f;
    return distance < margin ? complex_affine(0.0f, 1.0f - 2.0f * margin, p) : p;
}

// The sphere and Boy's surface both start from the lemniscate sine of this.
SHARED vec2s lemniscate_argument(int surface, vec2s p) {
    if (surface == 1) {
        float to_side = fmaxf(1.0f - fabsf(p.x), fabsf(p.y));
        float to_end = fmaxf(1.0f - fabsf(p.y), fabsf(p.x));
        vec2s safe = away_from_pinch(p, to_side < to_end ? to_side : to_end);
        return complex_affine(0.0f, 0.5f * LEMNISCATE_CONSTANT, safe);
    }
    vec2s safe = away_from_pinch(p, fmaxf(1.0f - fabsf(p.x), 1.0f - fabsf(p.y)));
    return complex_times(safe, BOY_DIAGONAL);
}

// Peirce's quincuncial map: the lemniscate sine, then stereographic projection.
SHARED Patch sphere_patch(Lemniscate sine, vec2s size) {
    float total = complex_norm(sine.m) + complex_norm(sine.n);
    vec2s k = complex_times_conjugate(sine.m, sine.n);
    vec3s point = v3(2.0f * k.x, complex_norm(sine.n) - complex_norm(sine.m), 2.0f * k.y);
    // The derivative of the projection, with both of its poles multiplied out.
    vec2s a = complex_times_conjugate(sine.slope, complex_times(sine.n, sine.n));
    vec2s b = complex_times_conjugate(sine.slope, complex_times(sine.m, sine.m));
    vec2s c = complex_times_conjugate(sine.slope, complex_times(sine.m, sine.n));
    float rate = 2.0f * LEMNISCATE_CONSTANT / total;
    return patch_of(point, scale3(v3(a.x - b.x, -2.0f * c.x, a.y + b.y), rate / size.x),
                    scale3(v3(b.y - a.y, 2.0f * c.y, a.x + b.x), rate / size.y),
                    sqrtf(size.x * size.y / (2.0f * TAU)) / total);
}

// The three coordinates of the Bryant-Kusner formula, turned to put the middle of the map on top.
SHARED vec3s boy_axes(vec2s first, vec2s second, vec2s third, vec2s factor) {
    float x = -1.5f * complex_times(first, factor).y;
    float z = -1.5f * complex_times(third, factor).x;
    return v3(0.70710678f * (x + z), -complex_times(second, factor).y, 0.70710678f * (x - z));
}

SHARED vec3s reflect_along(vec3s vector, vec3s axis) {
    return sub3(vector, scale3(axis, 2.0f * dot3(vector, axis) / dot3(axis, axis)));
}

// Boy's surface. Every fraction is multiplied through by its denominator d, which has zeros.
SHARED Patch boy_patch(Lemniscate sine, vec2s size) {
    const float root5 = 2.236068f;
    vec2s over_n = v2(sine.n.x / complex_norm(sine.n), -sine.n.y / complex_norm(sine.n));
    vec2s w = complex_times(sine.m, over_n);
    vec2s w2 = complex_times(w, w);
    vec2s w3 = complex_times(w2, w);
    vec2s w4 = complex_times(w2, w2);
    vec2s d = complex_horner(-1.0f, w3, complex_affine(root5, 1.0f, w3));
    if (complex_norm(d) < 1e-10f) {
        d = v2(1e-5f, 0.0f);
    }
    vec2s d_rate = complex_times(w2, complex_affine(3.0f * root5, 6.0f, w3));
    vec2s d_bar = v2(d.x, -d.y);
    vec2s first = complex_times(w, complex_affine(1.0f, -1.0f, w4));
    vec2s second = complex_horner(1.0f, w3, w3);
    vec2s third = complex_times(w, complex_affine(1.0f, 1.0f, w4));
    vec3s g = add3(boy_axes(first, second, third, d_bar), v3(0.0f, 0.5f * complex_norm(d), 0.0f));

    vec2s first_rate = complex_minus(complex_times(complex_affine(1.0f, -5.0f, w4), d),
                                     complex_times(first, d_rate));
    vec2s second_rate =
        complex_minus(complex_times(complex_times(w4, complex_affine(0.0f, 6.0f, w)), d),
                      complex_times(second, d_rate));
    vec2s third_rate = complex_minus(complex_times(complex_affine(1.0f, 5.0f, w4), d),
                                     complex_times(third, d_rate));
    vec2s ratio = complex_times(d_bar, over_n);
    vec2s step =
        complex_times(complex_times(ratio, ratio), complex_times(sine.slope, BOY_DIAGONAL));
    vec3s east = boy_axes(first_rate, second_rate, third_rate, step);
    vec3s south = boy_axes(first_rate, second_rate, third_rate, v2(-step.y, step.x));
    // The point is g inverted in the unit sphere, which reflects tangents along g.
    vec3s centred = sub3(scale3(g, complex_norm(d)), v3(0.0f, 0.75f * dot3(g, g), 0.0f));
    return patch_of(centred, scale3(reflect_along(east, g), 2.0f / size.x),
                    scale3(reflect_along(south, g), 2.0f / size.y),
                    0.27f * sqrtf(size.x * size.y) / dot3(g, g));
}

// Surfaces share what they can, since a shader holds them all, and without a GPU runs them all.
SHARED Patch surface_patch(int surface, vec2s p, vec2s size) {
    if (surface == 2 || surface == 3) {
        return tube_patch(surface, p, size);
    }
    if (surface == 0) {
        return plane_patch(p, size);
    }
    Lemniscate sine = lemniscate_sine(lemniscate_argument(surface, p));
    if (surface == 1) {
        return sphere_patch(sine, size);
    }
    return boy_patch(sine, size);
}
