// The tiles, in the surface view.
VARYING vec3 v_east;
VARYING vec3 v_south;

#ifdef VERTEX
void main() {
    mat4 frame = place_floor();
    v_east = normalize(frame[0].xyz);
    v_south = normalize(frame[2].xyz);
}
#else
// Two tiles by two. Red: light or dark. Green and blue: the slope of the bevel. Alpha: shade.
uniform sampler2D u_pattern;

void main() {
    vec4 pattern = texture(u_pattern, 0.5 * v_point);
    float open = open_floor();
    vec4 glow = glow_on(open);
    vec3 albedo = mix(u_tile_dark, u_tile_light, pattern.r) * pattern.a * open;
    vec3 normal = normalize(cross(v_south, v_east));
    float side = sign(dot(normal, v_to_eye));
    normal = normalize(side * normal + (pattern.g - 0.5) * v_east + (pattern.b - 0.5) * v_south);
    vec3 colour = phong(normal, daylight(side) * albedo, 0.1 * pattern.a) * (1.0 - glow.a);
    colour += glow.rgb * glow.rgb * (0.4 + 0.6 * pattern.a);
    o_colour = vec4(finish(colour), 1.0);
}
#endif
