// The backdrop of the surface view.
VARYING vec3 v_colour;

#ifdef VERTEX
void main() {
    vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    v_colour = sqrt(mix(u_low_sky, u_sky, share.y));
    // This is just short of the far plane, where rounding would clip it.
    gl_Position = vec4(2.0 * share - 1.0, 0.999999, 1.0);
}
#else
void main() {
    o_colour = vec4(v_colour, 1.0);
}
#endif
