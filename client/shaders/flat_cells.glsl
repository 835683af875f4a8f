// The first layer of a flat map: the shadows of walls on the floor, or the minimap's tiles.
VARYING vec2 v_share;

#ifdef VERTEX
void main() {
    v_share = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * v_share - 1.0, 0.0, 1.0);
}
#else
// Red: a gap. Blue: a wall.
uniform sampler2D u_cells;
uniform bool u_minimap;

void main() {
    if (u_minimap) {
        vec4 cell = texelFetch(u_cells, ivec2(v_share * map_size()), 0);
        o_colour = vec4(mix(0.62 * sqrt(u_tile_dark), vec3(0.8), cell.b), 1.0) * (1.0 - cell.r);
    } else {
        o_colour = vec4(0.0, 0.0, 0.0, 1.3 * texture(u_cells, v_share).b);
    }
}
#endif
