// The tiles, in the views from inside: one square patch of a pane for each instance.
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
// These hold what they do in floor.glsl.
uniform sampler2D u_pattern;
uniform sampler2D u_cells;
uniform sampler2D u_glow;

void main() {
    vec4 pattern = texture(u_pattern, 0.5 * v_point);
    vec4 glow = texture(u_glow, kept_in_room(v_point, u_bounds.xy + 0.5, 0.1) / map_size());
    vec2 cell = texelFetch(u_cells, ivec2(clamp(v_point, u_bounds.xy, u_bounds.zw - 0.5)), 0).rg;
    vec3 normal = normalize(vec3(pattern.g - 0.5, 1.0, pattern.b - 0.5));
    vec3 albedo = mix(u_floor_dark, u_floor_light, pattern.r) * pattern.a * (0.92 + 0.22 * cell.g);
    vec3 colour = phong(normal, albedo, 0.1 * pattern.a) * (1.0 - glow.a);
    colour += glow.rgb * glow.rgb * (0.4 + 0.6 * pattern.a);
    // Only under a wall is the shadow whole, and it shows only where a cave's rock is cut away.
    colour += smoothstep(0.93, 1.0, glow.a) * vec3(0.1, 0.055, 0.04);
    vec3 gap = mix(haze_colour(), (0.5 - 0.3 * pattern.a) * haze_colour() + 0.2 * glow.rgb * glow.rgb, cell.g);
    o_colour = vec4(finish(cell.r > 0.5 ? gap : colour), 1.0);
}
#endif
