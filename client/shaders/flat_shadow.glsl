// The round shadow of a head, or the glow of an item, among the marks on the floor.
VARYING vec2 v_offset;

#ifdef VERTEX
layout(location = 0) in vec2 a_centre;
uniform float u_radius;

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec2 point = kept_in_room(a_centre + corner * u_radius, a_centre, 0.0);
    v_offset = (point - a_centre) / u_radius;
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
uniform vec4 u_colour;

void main() {
    o_colour = mix(u_colour, vec4(1.0), smoothstep(0.3, 1.0, length(v_offset)));
}
#endif
