// The tiles, in the surface view.
VARYING vec2 v_point;
VARYING vec3 v_east;
VARYING vec3 v_south;
VARYING float v_dimming;

#ifdef VERTEX
layout(location = 0) in vec2 a_share;
// Its column and row, and its size in cells.
uniform vec4 u_district;

void main() {
    v_point = (u_district.xy + a_share) * u_district.zw;
    mat4 frame = frame_at(v_point);
    v_east = normalize(frame[0].xyz);
    v_south = normalize(frame[2].xyz);
    // What is far on foot is dimmer, which tells the player's own sheet from the others.
    v_dimming = 1.0 - 0.6 * u_cut * smoothstep(8.0, LONGEST_WALK, walk_to(v_point));
    place(frame[3].xyz, v_point, frame[3].xyz);
    // A software renderer shades a fragment in full before it discards it.
    gl_ClipDistance[0] = 0.05 - v_cut;
}
#else
// Two tiles by two. Red: light or dark. Green and blue: the slope of the bevel. Alpha: shade.
uniform sampler2D u_pattern;
// One texel a cell. Red: a gap. Green: a shade of the tile's own.
uniform sampler2D u_cells;
// Light that things spill on the floor. Alpha is their shadow.
uniform sampler2D u_glow;

// Without a GPU, working the tiles out costs far less than looking them up.
vec4 tiles() {
#ifdef PLAIN
    vec2 inside = fract(v_point) - 0.5;
    vec2 pixel = fwidth(v_point);
    vec2 sharp = clamp((0.5 - abs(inside)) / pixel, 0.0, 1.0) * sign(fract(0.5 * v_point) - 0.5);
    vec2 bevel = clamp((abs(inside) - 0.42) / (0.07 + pixel), 0.0, 1.0);
    return vec4(0.5 + 0.5 * sharp.x * sharp.y, 0.5 + inside * (0.12 + 0.7 * bevel),
                0.97 - 0.55 * max(bevel.x, bevel.y));
#else
    return texture(u_pattern, 0.5 * v_point);
#endif
}

void main() {
    vec4 pattern = tiles();
    vec4 glow = texture(u_glow, v_point / map_size());
    vec2 cell = texelFetch(u_cells, ivec2(min(v_point, map_size() - 0.5)), 0).rg;
    dither_away(cell.r > 0.5 ? 1.0 : v_cut);

    vec3 normal = normalize(cross(v_south, v_east));
    float side = sign(dot(normal, v_to_eye));
    normal *= side;
    // The inside of a sphere or torus is dark, so that a gap is not taken for floor.
    bool inside = (u_to == 1 || u_to == 2) && side * u_to_hand < 0.0;
    float light = v_dimming * (inside ? 1.2 - 1.1 * u_blend : 1.2);
    normal = normalize(normal + (pattern.g - 0.5) * v_east + (pattern.b - 0.5) * v_south);
    vec3 albedo = mix(u_tile_dark, u_tile_light, pattern.r) * pattern.a * (0.92 + 0.22 * cell.g);
    vec3 colour = phong(normal, light * albedo, 0.1 * pattern.a) * (1.0 - glow.a);
    colour += glow.rgb * glow.rgb * (0.4 + 0.6 * pattern.a);
    // The rim of the cut-away shines, so that it is not taken for a gap.
    colour += u_accent * clamp(1.0 + v_cut / (1.8 * CUT_FADE), 0.0, 1.0);
    o_colour = vec4(finish(colour), 1.0);
}
#endif
