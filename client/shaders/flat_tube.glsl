// A snake as a ribbon on the flat map: its shadow or its glow on the floor, or its line on the minimap.
VARYING float v_across;

#ifdef VERTEX
uniform float u_spread;
// A shadow falls this far from the snake, on the map.
uniform vec2 u_shift;

void main() {
    Ring ring = tube_ring();
    vec2 side = vec2(-ring.direction.y, ring.direction.x);
    v_across = ring.around.x;
    vec2 point = ring.centre + u_shift + side * ring.around.x * ring.radius * (u_spread + ring.flare);
    point = kept_in_room(point, vec2(a_cell) + 0.5, 0.0);
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
uniform vec4 u_colour;
// It fades to this, which leaves the floor as it is.
uniform vec4 u_clear;
uniform bool u_minimap;

// A line has an edge of ink and is blended with the minimap, and the others tint the marks.
void main() {
    if (u_minimap) {
        vec3 colour = mix(u_colour.rgb, sqrt(u_ink), smoothstep(0.4, 0.65, abs(v_across)));
        o_colour = vec4(colour, min((1.0 - abs(v_across)) / 0.2, 1.0));
    } else {
        o_colour = mix(u_colour, u_clear, smoothstep(0.3, 1.0, abs(v_across)));
    }
}
#endif
