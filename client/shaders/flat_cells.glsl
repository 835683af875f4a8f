// The first layer of a flat map: the shadows of walls on the floor, or the minimap's tiles.
VARYING vec2 v_share;

#ifdef VERTEX
void main() {
    v_share = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * v_share - 1.0, 0.0, 1.0);
}
#else
// Red: a gap. Blue: a wall. Alpha: the stage at which it closes.
uniform sampler2D u_cells;
uniform bool u_minimap;
// The last stage that has closed, and the last that soon will. Both are negative while none is.
uniform vec2 u_zone;

void main() {
    vec4 cell = texelFetch(u_cells, ivec2(v_share * map_size()), 0);
    vec2 closed = step(vec2(255.0 * cell.a - 0.5), u_zone);
    vec3 danger = closed.x > 0.0 ? vec3(0.72, 0.1, 0.12) : closed.y * vec3(0.7, 0.42, 0.0);
    if (u_minimap) {
        vec3 ground = mix(0.62 * sqrt(u_tile_dark), danger, closed.y);
        o_colour = vec4(mix(ground, vec3(0.8), cell.b), 1.0) * (1.0 - cell.r);
    } else {
        o_colour = vec4(danger, max(1.3 * texture(u_cells, v_share).b, 0.88 * closed.y));
    }
}
#endif
