// The sheet in the small picture of a fold, which scene/fold_diagram.h has bent and placed.
VARYING vec3 v_normal;
VARYING vec2 v_share;

#ifdef VERTEX
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_share;

void main() {
    v_normal = a_normal;
    v_share = a_share;
    // The canvas has the first row of a picture at the top.
    gl_Position = vec4(a_position * vec3(1.0, -1.0, -0.3), 1.0);
}
#else
// This is the minimap.
uniform sampler2D u_image;
// Each side's colour. Alpha is 0 where it is joined to nothing.
uniform vec4 u_seams[4];
// Where the followed head is, in cells.
uniform vec2 u_head;

void main() {
    vec3 normal = normalize(v_normal);
    vec3 paper = texture(u_image, v_share).rgb;
    paper *= paper;
    // Lines round the sheet show how it bends.
    vec2 ruling = abs(fract(v_share * vec2(12.0, 8.0) + 0.5) - 0.5) / fwidth(v_share * vec2(12.0, 8.0));
    paper *= mix(u_shade, vec3(1.0), 0.4 + 0.6 * min(min(ruling.x, ruling.y), 1.0));
    if (normal.z < 0.0) {
        normal = -normal;
        paper *= u_back * u_back;
    }
    vec2 point = v_share * map_size();
    vec4 inside = vec4(v_share.y, 1.0 - v_share, v_share.x) / fwidth(v_share).yxyx;
    for (int side = 0; side < 4; side++) {
        float along = side == 0 || side == 2 ? v_share.x : v_share.y;
        float width = 1.5 + u_seams[side].a * (fract(24.0 * along) < 0.5 ? 4.5 : 1.5);
        paper = mix(u_seams[side].rgb * u_seams[side].rgb, paper, smoothstep(width - 1.0, width, inside[side]));
    }
    paper = mix(u_ink, paper, smoothstep(0.9, 1.1, distance(point, u_head)));
    vec3 colour = reflected(normal, vec3(0.0, 0.0, 1.0), vec3(-0.45, 0.55, 0.7), paper, 0.0, 0.2, 0.9);
    o_colour = vec4(sqrt(outlined(colour, 0.5 * u_shade * colour, normal.z, 0.25)), 1.0);
}
#endif
