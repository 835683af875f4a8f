// A snake as a ribbon on the flat map: its shadow on the floor, or its line on the minimap.
VARYING float v_across;

#ifdef VERTEX
uniform float u_spread;

void main() {
    Ring ring = tube_ring();
    vec2 side = vec2(-ring.direction.y, ring.direction.x);
    v_across = ring.around.x;
    vec2 point = ring.centre + side * ring.around.x * ring.radius * u_spread;
    point = kept_in_room(point, vec2(a_cell) + 0.5, 0.0);
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
uniform vec4 u_colour;
uniform float u_softness;

void main() {
    o_colour = vec4(u_colour.rgb, u_colour.a * min((1.0 - abs(v_across)) / u_softness, 1.0));
}
#endif
