// A line round the nearest part of the rival that the player is warned of, among the marks on the floor.
// It is apart from flat_tube.glsl since finding the surface is slow, and shadows have no need of it.
VARYING float v_across;
VARYING float v_strength;

#ifdef VERTEX
uniform float u_spread;
uniform bool u_on_surface;
// The nearest part is this many cells behind the head.
uniform float u_nearest;

void main() {
    Ring ring = tube_ring();
    vec2 side = vec2(-ring.direction.y, ring.direction.x);
    // It keeps to the snake's width where the surface stretches the cells.
    if (u_on_surface) {
        mat4 frame = footing_at(ring.centre).frame;
        side *= min(length(frame[1].xyz) / length(mat3(frame) * vec3(side.x, 0.0, side.y)), 1.5);
    }
    v_across = ring.around.x;
    v_strength = 1.0 - smoothstep(3.0, 6.0, abs(ring.behind_head - u_nearest));
    vec2 point = ring.centre + side * ring.around.x * ring.radius * u_spread;
    point = kept_in_room(point, vec2(a_cell) + 0.5, 0.0);
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
uniform vec4 u_colour;

void main() {
    o_colour = vec4(u_colour.rgb, u_colour.a * v_strength * (1.0 - smoothstep(0.87, 1.0, abs(v_across))));
}
#endif
