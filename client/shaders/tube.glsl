// A snake's body.
VARYING vec3 v_normal;
VARYING vec2 v_skin;

#ifdef VERTEX
// What is left of a corrected prediction. It bends the neck.
uniform vec3 u_correction;

void main() {
    Ring ring = tube_ring();
    mat4 frame = frame_at(ring.centre);
    vec3 up = frame[1].xyz;
    vec3 side = cross(up, normalize(mat3(frame) * vec3(ring.direction.x, 0.0, ring.direction.y)));
    v_normal = normalize(ring.around.x * side + ring.around.y * up);
    vec3 position = frame[3].xyz + ring.radius * (ring.around.x * side + 1.2 * ring.around.y * up) +
                 u_correction * (1.0 - smoothstep(0.0, 1.5, ring.behind_head));
    // The skin is the same on both sides of the floor and of the spine, so a mirror changes nothing.
    v_skin = vec2(0.5 * ring.behind_head, asin(0.999 * ring.around.x) / (0.5 * TAU) + 0.5);
    place(position, ring.centre, frame);
}
#else
// Red: the light markings. Green: the dark ones. Blue: the shade of the scales.
uniform sampler2D u_skin;
uniform vec3 u_colour;
uniform float u_boost;
uniform float u_flash;
uniform float u_own;
// How far behind the head a fold would cut it, and how brightly to warn of that.
uniform vec2 u_cut;

void main() {
    vec3 skin = texture(u_skin, v_skin).rgb;
    clip();
    vec3 albedo = mix(u_colour, 0.45 + 0.55 * u_colour, skin.r) * (1.0 - 0.72 * skin.g) * skin.b;
    float pulse = u_boost * (0.55 + 0.45 * sin(5.0 * v_skin.x - 22.0 * u_time));
    vec3 colour = phong(normalize(v_normal), albedo, 0.55 * skin.b) +
                  albedo * (0.12 + 1.1 * pulse) + u_flash;
    vec3 warning = fract(4.0 * v_skin.x) < 0.5 ? vec3(1.5, 0.04, 0.02) : vec3(1.3, 1.1, 0.9);
    colour = mix(colour, warning, u_cut.y * step(u_cut.x, 2.0 * v_skin.x));
    // The player's own snake has a white edge.
    colour = mix(colour, vec3(1.0), u_own * (1.0 - smoothstep(0.4, 0.55, dot(normalize(v_normal), normalize(v_to_eye)))));
    o_colour = vec4(finish(colour), 1.0);
}
#endif
