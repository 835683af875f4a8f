// One flat shape on the screen: a rounded box or an image, turned about its centre.
VARYING vec2 v_offset;
VARYING vec2 v_share;
VARYING vec4 v_colour;
// Half the width and height, and the radius of the corners.
uniform vec3 u_box;

#ifdef VERTEX
uniform vec2 u_screen;
uniform vec4 u_colour;
// The centre, and the direction of the shape's x axis.
uniform vec4 u_placing;

void main() {
    v_colour = u_colour;
    v_share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    v_offset = (2.0 * v_share - 1.0) * u_box.xy;
#ifdef PLAIN
    // This leaves room for the soft edge.
    v_offset += 2.0 * v_share - 1.0;
#endif
    vec2 pixel = u_placing.xy + v_offset.x * u_placing.zw + v_offset.y * vec2(-u_placing.w, u_placing.z);
    gl_Position = vec4(vec2(2.0, -2.0) * (pixel / u_screen - 0.5), 0.0, 1.0);
}
#else
uniform sampler2D u_image;
// Two straight lines cut the box. Each is a normal that points outwards, and a distance.
uniform vec3 u_cut;
uniform vec3 u_second_cut;
uniform vec4 u_edge_colour;
uniform float u_edge_width;

void main() {
#ifdef PLAIN
    vec2 corner = abs(v_offset) - u_box.xy + u_box.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - u_box.z;
    outside = max(outside, dot(v_offset, u_cut.xy) - u_cut.z);
    outside = max(outside, dot(v_offset, u_second_cut.xy) - u_second_cut.z);
    float edge = clamp(0.5 + outside + u_edge_width, 0.0, min(u_edge_width, 1.0));
    o_colour = mix(v_colour, u_edge_colour, edge);
    o_colour.a *= clamp(0.5 - outside, 0.0, 1.0);
#else
    o_colour = v_colour * texture(u_image, v_share);
#endif
}
#endif
