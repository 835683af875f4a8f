// Stretches a picture over the whole target. Mesa's software renderer has a fast path for a shader
// that does nothing else, with BGRA pixels on both sides and no depth buffer. It takes that path
// for a rectangle, which it recognises only in a list of two triangles.
VARYING vec2 v_share;

#ifdef VERTEX
void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 6 - gl_VertexID;
    v_share = vec2(corner & 1, corner >> 1);
    gl_Position = vec4(2.0 * v_share - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D u_image;

void main() {
    o_colour = texture(u_image, v_share);
}
#endif
