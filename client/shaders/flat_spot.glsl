// A small mark on the minimap: a disc, or the sign of a surface.
VARYING vec2 v_offset;
VARYING vec4 v_look;

#ifdef VERTEX
layout(location = 0) in vec2 a_centre;
layout(location = 1) in float a_radius;
layout(location = 2) in vec3 a_colour;
// This is the number of the surface whose sign it is. A sphere's is a disc.
layout(location = 3) in float a_sign;

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec2 point = kept_in_room(a_centre + corner * a_radius, a_centre, 0.0);
    v_offset = (point - a_centre) / a_radius;
    v_look = vec4(sqrt(a_colour), a_sign);
    gl_Position = vec4(2.0 * point / map_size() - 1.0, 0.0, 1.0);
}
#else
// How far inside the sign a point is. They are a square, a disc, a ring, a bottle and three petals.
float depth_in_sign(int surface, vec2 at) {
    float radius = length(at);
    if (surface == 0) {
        return 0.78 - max(abs(at.x), abs(at.y));
    }
    if (surface == 2) {
        return min(1.0 - radius, radius - 0.4);
    }
    if (surface == 3) {
        return max(0.68 - length(at - vec2(0.0, 0.32)), min(0.3 - abs(at.x), 1.0 - abs(at.y)));
    }
    if (surface == 4) {
        return 0.68 + 0.32 * cos(3.0 * atan(at.x, 1e-4 - at.y)) - radius;
    }
    return 0.9 - radius;
}

void main() {
    float depth = depth_in_sign(int(v_look.a + 0.5), v_offset);
    // A darker edge parts a light colour from the paper.
    vec3 colour = mix(0.6 * v_look.rgb * v_look.rgb, v_look.rgb, smoothstep(0.15, 0.35, depth));
    o_colour = vec4(colour, smoothstep(0.0, 0.15, depth));
}
#endif
