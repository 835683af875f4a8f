// A round or square patch of colour on the flat map.
VARYING vec2 v_offset;
VARYING vec4 v_colour;

#ifdef VERTEX
layout(location = 0) in vec2 a_centre;
layout(location = 1) in float a_radius;
layout(location = 2) in vec3 a_colour;
uniform float u_spread;

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec2 point = kept_in_room(a_centre + corner * a_radius * u_spread, a_centre, 0.0);
    v_offset = (point - a_centre) / (a_radius * u_spread);
    v_colour = vec4(sqrt(a_colour), 1.0);
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
uniform float u_softness;
uniform vec4 u_tint;

void main() {
    o_colour = v_colour * u_tint * smoothstep(0.0, u_softness, 1.0 - length(v_offset));
}
#endif
