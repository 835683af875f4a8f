// Land, which is a wash of ink with a second coat along its border.
#ifndef VERTEX
// A LandTexel for each cell.
uniform sampler2D u_land;

vec4 land_in(vec2 point) {
    return texelFetch(u_land, ivec2(clamp(point, vec2(0.0), map_size() - 0.5)), 0);
}

// `texel` is the width of a texel in cells.
vec3 land_at(vec2 point, float texel) {
    const float corner_radius = 0.36;
    vec4 land = land_in(point);
    vec2 offset = fract(point) - 0.5;
    vec2 ends = vec2(land_in(point + vec2(sign(offset.x), 0.0)).rgb != land.rgb,
                     land_in(point + vec2(0.0, sign(offset.y))).rgb != land.rgb);
    // Each patch has round corners, and stops just short of the next.
    float depth = corner_radius - length(ends * max(abs(offset) - 0.5 + corner_radius, 0.0));
    vec3 twice = land.rgb * land.rgb;
    float border = clamp(0.5 + (max(0.15, 1.6 * texel) - depth) / texel, 0.0, 1.0);
    vec3 wash = mix(mix(land.rgb, twice, border), 0.93 * twice, land.a);
    return mix(vec3(1.0), wash, clamp(0.5 + (depth - 0.03) / texel, 0.0, 1.0));
}
#endif
