// A snake's body.
VARYING vec3 v_normal;
VARYING vec3 v_along;
// The place on the skin, and the sine of the angle up from the floor.
VARYING vec3 v_skin;
// This is how much wider than the body the hood is here.
VARYING float v_flare;

#ifdef VERTEX
// What is left of a corrected prediction. It bends the neck.
uniform vec3 u_correction;

void main() {
    Ring ring = tube_ring();
    Footing footing = footing_at(ring.centre);
    mat4 frame = footing.frame;
    vec3 up = frame[1].xyz;
    v_along = normalize(mat3(frame) * vec3(ring.direction.x, 0.0, ring.direction.y));
    vec3 side = cross(up, v_along);
    v_normal = normalize(ring.around.x * side + ring.around.y * up);
    v_flare = ring.flare;
    vec3 position = frame[3].xyz + ring.radius * ((1.0 + ring.flare) * ring.around.x * side + ring.around.y * up) +
                    u_correction * (1.0 - smoothstep(0.0, 1.5, ring.behind_head));
    // The skin is the same on both sides of the floor and of the spine, so a mirror changes nothing.
    v_skin = vec3(0.5 * ring.behind_head, 0.5 + 0.4 * ring.around.x, ring.around.y);
    place(position, footing);
}
#else
// Red: the light markings. Green: the dark ones.
uniform sampler2D u_skin;
uniform vec3 u_colour;
uniform float u_boost;
// A snake that has died turns to paper.
uniform float u_paleness;
uniform float u_line_width;
// How far behind the head a fold would cut it, and how strongly to warn of that.
uniform vec2 u_cut;

// A hood is dark beside the spine, and has a pale border.
vec3 hood_colour(float from_spine) {
    // The less green a colour has, the darker it looks, and the stronger its hood must be to show.
    float strength = 1.0 - smoothstep(0.3, 0.62, u_colour.g);
    vec3 dark = mix(0.2, 0.04, strength) * u_colour;
    vec3 pale = mix(u_colour, vec3(1.0), mix(0.55, 0.95, strength));
    return mix(dark, pale, smoothstep(0.22, 0.245, from_spine));
}

void main() {
    // The pattern keeps its width across a hood. The body's own edge is at 0.4.
    float across_skin = (v_skin.y - 0.5) * (1.0 + v_flare);
    vec2 skin = texture(u_skin, vec2(v_skin.x, 0.5 + across_skin)).rg;
    clip();
    vec3 albedo = mix(u_colour, 0.5 + 0.5 * u_colour, skin.r) * mix(vec3(1.0), 0.2 + 0.25 * u_colour, skin.g);
    float hood = smoothstep(0.24, 0.28, abs(across_skin)) * smoothstep(0.25, 0.45, v_flare);
    albedo = mix(albedo, hood_colour(abs(v_skin.y - 0.5)), hood);
    // A boost sends narrow bands of light down the body, and leaves the rest its full colour.
    float pulse = 0.5 * u_boost * smoothstep(0.6, 1.0, sin(5.0 * v_skin.x - 15.0 * u_motion * u_time));
    vec3 warning = fract(2.0 * v_skin.x) < 0.5 ? u_danger : vec3(1.0);
    albedo = mix(mix(albedo, vec3(1.0), max(pulse, u_paleness)), warning,
                 u_cut.y * step(u_cut.x, 2.0 * v_skin.x));
    vec3 normal = normalize(v_normal);
    // The line is as wide on a snake that points at the eye as on one that lies across it.
    vec3 across = normalize(v_to_eye - v_along * dot(v_to_eye, v_along));
    float facing = min(dot(normal, across), 1.7 * abs(v_skin.z));
    vec3 colour = outlined(phong(normal, albedo, 1.0), ink_of(u_colour), facing, u_line_width / (1.0 + 0.2 * v_flare));
    o_colour = vec4(finish(colour), SNAKE_PIXEL);
}
#endif
