// The paper, in the surface view. It is lit at the vertices.
VARYING vec2 v_point;
VARYING vec3 v_paper;

#ifdef VERTEX
layout(location = 0) in vec2 a_share;
// Its column and row, and its size in cells.
uniform vec4 u_district;

void main() {
    v_point = (u_district.xy + a_share) * u_district.zw;
    mat4 frame = frame_at(v_point);
    place(frame[3].xyz, v_point, frame);
    vec3 normal = normalize(frame[1].xyz);
    float side = sign(dot(normal, v_to_eye));
    // A mirrored player is on the back of the paper, even where the picture is only reflected.
    vec3 paper = side * u_focal.x > 0.0 ? u_front : u_back;
    v_paper = sqrt(phong(side * normal, paper, 0.0));
}
#else
void main() {
    // This comes before any discard, after which derivatives are undefined.
    float shade = paper_shade(v_point, fwidth(v_point));
    float gap = texelFetch(u_cells, ivec2(min(v_point, map_size() - 0.5)), 0).r;
    if (max(max(gap * u_sees_through_gaps, v_haze), v_hidden) > 0.99) {
        discard;
    }
#ifdef CELL_NUMBERS
    o_colour = vec4(finish(vec3(0.0)), FLOOR_PIXEL);
#else
    vec3 marks = textureLod(u_marks, v_point * (1.0 / map_size()), 0.0).rgb;
    // A gap shows the sky, and not the sheet behind, which would be taken for floor.
    vec3 colour = gap > 0.5 ? sqrt(mix(u_sky, u_low_sky, 0.12)) : v_paper * shade;
    o_colour = vec4(mix(colour * marks, sqrt(u_haze_colour), v_haze), 1.0);
#endif
}
#endif
