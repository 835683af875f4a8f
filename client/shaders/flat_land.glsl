// Land, which is a wash of ink that gathers at its edge.
#ifndef VERTEX
// A LandTexel for each cell.
uniform sampler2D u_land;

vec4 land_in(vec2 point) {
    return texelFetch(u_land, ivec2(clamp(point, vec2(0.0), map_size() - 0.5)), 0);
}

vec3 land_at(vec2 point) {
    vec4 land = land_in(point);
    vec2 outwards = 0.125 * sign(fract(point) - 0.5);
    bool edge = land_in(point + vec2(outwards.x, 0.0)).rgb != land.rgb ||
                land_in(point + vec2(0.0, outwards.y)).rgb != land.rgb;
    vec3 twice = land.rgb * land.rgb;
    return mix(edge ? twice : land.rgb, 0.93 * twice, land.a);
}
#endif
