// Sliding the map over its surface. Like surface.h, this text is both C and GLSL, and points are in
// [-1, 1] x [-1, 1].
//
// An arena has too few cells for its curvature, so its floor curls out of sight within a few steps.
// Crowding the cells round a focus onto a small part of the surface makes them lie nearly flat, and
// still leaves one whole copy of the map with every seam closed.

// Where a point has slid to, and how that moves with the point's x and y.
RECORD(Slide) {
    vec2s point;
    vec2s east;
    vec2s south;
};

// The copies of the map that its seams lead to tile the plane. This is how one flips each axis.
SHARED vec2s copy_flips(int surface, vec2s copy) {
    float a = 1.0f - 2.0f * fabsf(copy.x);
    float b = 1.0f - 2.0f * fabsf(copy.y);
    vec2s mirrors = v2(surface == 4 ? b : 1.0f, surface >= 3 ? a : 1.0f);
    return surface == 1 ? v2(a * b, a * b) : mirrors;
}

SHARED vec2s image_in_copy(int surface, vec2s p, vec2s copy) {
    return add2(times2(copy_flips(surface, copy), p), scale2(copy, 2.0f));
}

// One of the four copies nearest to p. A plane has only itself.
SHARED vec2s near_copy(int surface, vec2s p, int which) {
    float reach = surface == 0 ? 0.0f : 1.0f;
    float x = p.x < 0.0f ? -reach : reach;
    float y = p.y < 0.0f ? -reach : reach;
    return v2(which == 1 || which == 3 ? x : 0.0f, which >= 2 ? y : 0.0f);
}

// Returns the distance in cells, by the shortest way over the seams.
SHARED float cells_between(int surface, vec2s p, vec2s focus, vec2s size) {
    float nearest = 1e12f;
    for (int which = 0; which < 4; which++) {
        vec2s way =
            times2(sub2(p, image_in_copy(surface, focus, near_copy(surface, p, which))), size);
        nearest = fminf(nearest, dot2(way, way));
    }
    return 0.5f * sqrtf(nearest);
}

// Brings a point that has left the map back through the seam.
SHARED Slide slide_onto_map(int surface, Slide slide) {
    float reach = surface == 0 ? 0.0f : 1.0f;
    vec2s below = v2(slide.point.x < -1.0f ? -reach : 0.0f, slide.point.y < -1.0f ? -reach : 0.0f);
    vec2s copy = v2(slide.point.x > 1.0f ? reach : below.x, slide.point.y > 1.0f ? reach : below.y);
    vec2s flips = copy_flips(surface, copy);
    slide.point = times2(flips, sub2(slide.point, scale2(copy, 2.0f)));
    slide.east = times2(flips, slide.east);
    slide.south = times2(flips, slide.south);
    return slide;
}

// Each image of the focus pulls the point towards itself. Near one, distances shrink by the share
// `strength`.
SHARED Slide slide_towards_focus(int surface, vec2s p, vec2s focus, float strength) {
    const float fade = 0.42f;
    vec2s pull = v2(0.0f, 0.0f);
    vec2s pull_east = pull;
    vec2s pull_south = pull;
    float sum = 0.0f;
    vec2s sum_slope = pull;
    // Where two images overlap, as at a pinch, this keeps the pull from doubling.
    float overlap = 1.0f;
    vec2s overlap_slope = pull;
    for (int which = 0; which < 4; which++) {
        vec2s way = sub2(p, image_in_copy(surface, focus, near_copy(surface, p, which)));
        float apart = sqrtf(dot2(way, way) + 1e-12f);
        float t = fminf(fmaxf((1.0f - apart) / fade, 0.0f), 1.0f);
        float weight = t * t * (3.0f - 2.0f * t);
        vec2s slope = scale2(way, -6.0f * t * (1.0f - t) / (fade * apart));
        pull = add2(pull, scale2(way, weight));
        pull_east = add2(pull_east, add2(v2(weight, 0.0f), scale2(way, slope.x)));
        pull_south = add2(pull_south, add2(v2(0.0f, weight), scale2(way, slope.y)));
        overlap += weight * sum;
        overlap_slope = add2(overlap_slope, add2(scale2(slope, sum), scale2(sum_slope, weight)));
        sum += weight;
        sum_slope = add2(sum_slope, slope);
    }
    float share = strength / overlap;
    Slide slide;
    slide.point = sub2(p, scale2(pull, share));
    slide.east = sub2(v2(1.0f, 0.0f),
                      scale2(sub2(pull_east, scale2(pull, overlap_slope.x / overlap)), share));
    slide.south = sub2(v2(0.0f, 1.0f),
                       scale2(sub2(pull_south, scale2(pull, overlap_slope.y / overlap)), share));
    return slide;
}

// The sphere and Boy's surface go twice round a few points of the border, as z squared does, so
// cells there would shrink to nothing. A square root keeps their size, and makes them oblong.
SHARED Slide slide_from_pinch(int surface, Slide slide) {
    vec2s p = slide.point;
    vec2s corner = v2(p.x < 0.0f ? -1.0f : 1.0f, p.y < 0.0f ? -1.0f : 1.0f);
    vec2s middle = fabsf(p.x) > fabsf(p.y) ? v2(corner.x, 0.0f) : v2(0.0f, corner.y);
    vec2s way = sub2(p, surface == 1 ? middle : corner);
    float square = dot2(way, way) + 1e-6f;
    float share = fminf(sqrtf(square) / (surface == 1 ? 0.7f : 1.0f), 1.0f);
    float push = (surface == 1 || surface == 4 ? 0.6f : 0.0f) * (1.0f - share) / sqrtf(share);
    float growth = 1.0f + push * (1.0f - share);
    vec2s slope = scale2(way, -push * (0.5f + 1.5f * share) / square);
    slide.point = add2(p, scale2(way, growth - 1.0f));
    slide.east = add2(scale2(slide.east, growth), scale2(way, dot2(slope, slide.east)));
    slide.south = add2(scale2(slide.south, growth), scale2(way, dot2(slope, slide.south)));
    return slide;
}

SHARED Patch magnified_patch(int surface, vec2s p, vec2s size, vec2s focus, float strength) {
    Slide slide = slide_from_pinch(
        surface, slide_onto_map(surface, slide_towards_focus(surface, p, focus, strength)));
    Patch part = surface_patch(surface, slide.point, size);
    float tallness = size.y / size.x;
    return patch_of(
        part.position,
        add3(scale3(part.east, slide.east.x), scale3(part.south, slide.east.y * tallness)),
        add3(scale3(part.east, slide.south.x / tallness), scale3(part.south, slide.south.y)), 1.0f);
}
