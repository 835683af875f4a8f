// A snake as a ribbon on the flat map: its shadow or its warning on the floor, or its line on the
// minimap.
VARYING float v_across;

#ifdef VERTEX
uniform float u_spread;
// A shadow falls this far from the snake, on the map.
uniform vec2 u_shift;
uniform bool u_hugs;

void main() {
    Ring ring = tube_ring();
    vec2 side = vec2(-ring.direction.y, ring.direction.x);
    if (u_hugs) {
        mat4 frame = frame_at(ring.centre);
        side *= min(length(frame[1].xyz) / length(mat3(frame) * vec3(side.x, 0.0, side.y)), 1.5);
    }
    v_across = ring.around.x;
    vec2 point = ring.centre + u_shift + side * ring.around.x * ring.radius * u_spread;
    point = kept_in_room(point, vec2(a_cell) + 0.5, 0.0);
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
uniform vec4 u_colour;
// The ribbon starts to fade at this share of the way to its edge.
uniform float u_solid;
uniform bool u_blended;

void main() {
    float edge = smoothstep(u_solid, 1.0, abs(v_across));
    o_colour = u_blended ? vec4(u_colour.rgb, u_colour.a * (1.0 - edge)) : mix(u_colour, vec4(1.0), edge);
}
#endif
