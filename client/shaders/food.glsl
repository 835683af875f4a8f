// An item: a small sphere, stretched to its width and height.
VARYING vec3 v_normal;
VARYING vec3 v_colour;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 3) in vec2 a_centre;
layout(location = 4) in float a_born;
layout(location = 5) in vec3 a_colour;
layout(location = 6) in vec2 a_size;

void main() {
    Footing footing = footing_at(a_centre);
    mat4 frame = footing.frame;
    float young = u_motion * (1.0 - clamp((u_time - a_born) / 0.35, 0.0, 1.0));
    float grown = 1.0 + young * young * (1.7 - 2.7 * young);
    float breath = 1.0 + 0.05 * u_motion * sin(4.0 * u_time + 1.7 * a_centre.x + 2.3 * a_centre.y);
    vec3 up = normalize(frame[1].xyz);
    vec3 stretch = (a_size.y - a_size.x) * dot(a_position, up) * up;
    v_normal = a_size.y * a_position - stretch;
    v_colour = a_colour;
    // It rests on the side of the floor that is seen.
    vec3 position = frame[3].xyz + 0.3 * side_of_eye(frame) * frame[1].xyz +
                    0.38 * grown * breath * length(frame[1].xyz) * (a_size.x * a_position + stretch);
    place(position, footing);
}
#else
void main() {
    clip();
    vec3 normal = normalize(v_normal);
    float facing = dot(normal, normalize(v_to_eye));
    // It is lit from within, so it is palest in the middle.
    vec3 lit = 0.6 * phong(normal, v_colour, 1.0) + 0.5 * v_colour + 0.4 * smoothstep(0.85, 1.0, facing);
    vec3 colour = outlined(lit, 0.7 * v_colour * v_colour * v_colour * sqrt(u_shade), facing, 0.48);
    o_colour = vec4(finish(colour), 1.0);
}
#endif
