// Padded boxes that bend with the surface: walls, glass, rails and the gates of portals.
VARYING vec3 v_normal;
VARYING vec4 v_colour;
// The place on the box, from its middle.
VARYING vec2 v_local;

#ifdef VERTEX
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_centre;
layout(location = 3) in vec3 a_half_size;
// Alpha is 1 for a cushion, and 0 for a hard box.
layout(location = 4) in vec4 a_colour;
uniform float u_grown;

void main() {
    vec3 half_size = a_half_size * vec3(1.0, u_grown, 1.0);
    float bevel = min(0.07 + 0.17 * a_colour.a, 0.9 * min(half_size.y, min(half_size.x, half_size.z)));
    vec3 local = a_corner * (half_size - bevel) + a_normal * bevel;
    vec2 point = a_centre.xz + local.xz;
    mat4 frame = frame_at(point);
    vec3 position = frame[3].xyz + (a_centre.y + local.y) * frame[1].xyz;
    v_normal = a_normal.x * normalize(frame[0].xyz) + a_normal.y * normalize(frame[1].xyz) +
               a_normal.z * normalize(frame[2].xyz);
    v_colour = a_colour;
    v_local = local.xz / half_size.xz;
    place(position, point, frame);
}
#else
uniform float u_opacity;

void main() {
    clip();
    vec3 normal = normalize(v_normal);
    // A cushion is plump.
    float square = dot(v_local, v_local);
    float plump = 1.12 - 0.08 * square;
    vec3 albedo = v_colour.rgb * mix(1.0, plump, v_colour.a);
    float facing = abs(dot(normal, normalize(v_to_eye)));
    // Its sides take the colour of the world, where a hard box has a dark edge.
    vec3 side = mix(0.7 * u_shade, 0.15 + u_shade, v_colour.a);
    vec3 colour = phong(normal, albedo, 0.0) * mix(side, vec3(1.0), smoothstep(0.25, 0.65 + 0.25 * v_colour.a, facing));
    float edge = 1.0 - facing;
    o_colour = vec4(finish(colour), min(u_opacity * (1.0 + 1.5 * edge), 1.0));
}
#endif
