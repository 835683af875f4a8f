// The tiles at the lower qualities: lit at the vertices, and worked out instead of looked up.
// The light that the tile's colour multiplies, and the rim and haze that are added.
VARYING vec3 v_light;
VARYING vec3 v_sheen;

#ifdef VERTEX
void main() {
    vec3 normal = normalize(place_floor()[1].xyz);
    float side = sign(dot(normal, v_to_eye));
    vec3 sheen = phong(side * normal, vec3(0.0), 0.05);
    v_light = (phong(side * normal, vec3(daylight(side)), 0.05) - sheen) * (1.0 - v_haze);
    v_sheen = mix(sheen, haze_colour(), v_haze);
}
#else
void main() {
    // This comes before any discard, after which derivatives are undefined.
    vec2 pixel = fwidth(v_point);
    float open = open_floor();
    vec4 glow = glow_on(open);
    vec2 inside = fract(v_point) - 0.5;
    vec2 to_edge = 0.5 - abs(inside);
    vec2 checker = min(to_edge / pixel, 1.0) * sign(fract(0.5 * v_point) - 0.5);
    vec2 groove = max((0.08 - to_edge) / (0.07 + pixel), 0.0);
    float shade = (0.97 - 0.5 * max(groove.x, groove.y) - 0.12 * (inside.x + inside.y)) * open;
    vec3 albedo = mix(u_tile_dark, u_tile_light, 0.5 + 0.5 * checker.x * checker.y) * shade;
    o_colour = vec4(sqrt((albedo * v_light + v_sheen) * (1.0 - glow.a) + glow.rgb * glow.rgb), 1.0);
}
#endif
