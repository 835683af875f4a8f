// What the fine and the plain floor have in common.
VARYING vec2 v_point;

#ifdef VERTEX
layout(location = 0) in vec2 a_share;
// Its column and row, and its size in cells.
uniform vec4 u_district;

mat4 place_floor() {
    v_point = (u_district.xy + a_share) * u_district.zw;
    mat4 frame = frame_at(v_point);
    place(frame[3].xyz, v_point, frame);
    return frame;
}

#else
// One texel a cell. Red: a gap. Green: a shade of the tile's own.
uniform sampler2D u_cells;
// Light that things spill on the floor. Alpha is their shadow.
uniform sampler2D u_glow;

// Discards what has faded away, and a gap. Returns the tile's own shade. In a fold, or where the
// surface passes through itself, a gap is black instead: the sheet behind would be taken for floor.
float open_floor() {
    vec2 cell = texelFetch(u_cells, ivec2(min(v_point, map_size() - 0.5)), 0).rg;
    if (max((u_to < 3 && u_blend >= 1.0) || u_band > 0.0 ? cell.r : 0.0, v_haze) > 0.99) {
        discard;
    }
    return (0.92 + 0.22 * cell.g) * (1.0 - cell.r);
}

// A seam that ran on over a gap would look like a bridge.
vec4 glow_on(float shade) {
    return textureLod(u_glow, v_point * (1.0 / map_size()), 0.0) * sign(shade);
}
#endif

// The inside of a sphere or torus is dark, so that a gap is not taken for floor.
float daylight(float side) {
    return (u_to == 1 || u_to == 2) && side * u_outside < -2.0 * u_band ? 1.2 - 1.1 * u_blend : 1.2;
}
