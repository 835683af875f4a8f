// The paper, in the views from inside: one square patch of a pane for each instance.
VARYING vec2 v_point;

#ifdef VERTEX
layout(location = 0) in vec2 a_share;
uniform float u_patch_size;
// The floor reaches this far past its cells, so that rounding opens no crack.
uniform float u_overlap;

void main() {
    vec2 first = floor(u_bounds.xy / u_patch_size);
    int across = int(ceil(u_bounds.z / u_patch_size) - first.x);
    vec2 point = (first + vec2(gl_InstanceID % across, gl_InstanceID / across) + a_share) * u_patch_size;
    point += u_overlap * (step(u_bounds.zw, point) - step(point, u_bounds.xy));
    v_point = clamp(point, u_bounds.xy - u_overlap, u_bounds.zw + u_overlap);
    place_on_map(v_point, 0.0);
}
#else
// One texel a cell. Red: a gap. Green: the gap is part of a sheet whose edges can be joined.
uniform sampler2D u_cells;

void main() {
    vec4 marks = texture(u_marks, kept_in_room(v_point, u_bounds.xy + 0.5, 0.1) / map_size());
    vec2 cell = texelFetch(u_cells, ivec2(clamp(v_point, u_bounds.xy, u_bounds.zw - 0.5)), 0).rg;
    Tile tile = tile_at(v_point, fwidth(v_point), u_relief * vec3(-0.22, -0.22, 0.16));
    float shade = (1.0 + tile.light) * (1.0 - (0.05 + 0.07 * u_relief) * tile.tint);
    vec3 paper = phong(vec3(0.0, 1.0, 0.0), u_paper, 0.0) * shade * shade;
    vec3 colour = marks.rgb * marks.rgb * mix(vec3(1.0), paper, marks.a);
    o_colour = vec4(finish(cell.r > cell.g ? u_haze_colour : colour), 1.0);
}
#endif
