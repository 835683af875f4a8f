// The path of a snake through one cell: a straight line or a quarter circle. Like surface.h, this
// text is both C and GLSL.

RECORD(PathPoint) {
    // The offset is from the cell's north-west corner.
    vec2s offset;
    vec2s direction;
};

SHARED vec2s side_vector(int side) {
    float backwards_x = side == 3 ? -1.0f : 0.0f;
    float backwards_y = side == 0 ? -1.0f : 0.0f;
    return v2(side == 1 ? 1.0f : backwards_x, side == 2 ? 1.0f : backwards_y);
}

// `along` runs from 0 at the side entered to 1 at the side left.
SHARED PathPoint piece_point(int entered_by, int left_by, float along) {
    vec2s back = side_vector(entered_by);
    vec2s on = side_vector(left_by);
    bool straight = (entered_by ^ left_by) == 2;
    float sine = sinf(0.25f * TAU * along);
    float cosine = cosf(0.25f * TAU * along);
    float back_share = straight ? 1.0f - along : 1.0f - sine;
    float on_share = straight ? along : 1.0f - cosine;
    PathPoint point;
    point.offset = v2(0.5f + 0.5f * (back.x * back_share + on.x * on_share),
                      0.5f + 0.5f * (back.y * back_share + on.y * on_share));
    point.direction =
        straight ? on : v2(on.x * sine - back.x * cosine, on.y * sine - back.y * cosine);
    return point;
}
