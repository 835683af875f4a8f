// A screen on a wall, one strip of it for each pair of vertices.
VARYING vec2 v_share;

#ifdef VERTEX
// Its left and right ends on the map; the heights of its bottom and top; and the count of strips.
uniform vec4 u_ends;
uniform vec3 u_extent;

void main() {
    v_share = vec2(float(gl_VertexID >> 1) / u_extent.z, 1 - (gl_VertexID & 1));
    place_on_map(mix(u_ends.xy, u_ends.zw, v_share.x), mix(u_extent.x, u_extent.y, v_share.y));
}
#else
uniform sampler2D u_image;

void main() {
    vec3 picture = texture(u_image, v_share).rgb;
    clip();
    vec2 margin = (0.5 - abs(v_share - 0.5)) * vec2(16.0, 9.0);
    float inset = min(margin.x, margin.y);
    vec3 border = inset < 0.2 ? u_ink : accent();
    o_colour = vec4(finish(inset < 0.35 ? border : picture * picture), 1.0);
}
#endif
