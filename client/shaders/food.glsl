// Food: one small sphere for each piece.
VARYING vec3 v_normal;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 3) in vec2 a_centre;
layout(location = 4) in float a_born;

void main() {
    mat4 frame = frame_at(a_centre);
    float young = 1.0 - clamp((u_time - a_born) / 0.35, 0.0, 1.0);
    float grown = 1.0 + young * young * (1.7 - 2.7 * young);
    float breath = 1.0 + 0.07 * sin(4.0 * u_time + 1.7 * a_centre.x + 2.3 * a_centre.y);
    v_normal = a_position;
    vec3 position = frame[3].xyz + 0.34 * grown * breath * length(frame[1].xyz) * a_position;
    place(position, a_centre, frame[3].xyz);
}
#else
uniform vec3 u_colour;

void main() {
    cut_away();
    vec3 normal = normalize(v_normal);
    float core = max(dot(normal, normalize(v_to_eye)), 0.0);
    vec3 colour = phong(normal, 0.6 * u_colour, 0.9) + u_colour * (0.3 + 0.6 * core * core);
    o_colour = vec4(finish(colour), 1.0);
}
#endif
