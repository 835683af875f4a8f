// The paper, in the surface view. It is lit at the vertices.
VARYING vec2 v_point;
VARYING vec3 v_paper;
// These are the same everywhere, but without a GPU they would be worked out again for each pixel.
flat VARYING vec2 v_cell_share;

flat VARYING vec3 v_shown_haze;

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
    // The light is brightest round the head, and the paper deepens in colour away from it.
    float away = smoothstep(0.25, 1.2, length(frame[3].xyz) / u_camera_distance);
    vec3 lit = phong(side * normal, paper * mix(vec3(1.0), paper * sqrt(u_shade), 0.7 * away), 0.0);
    // The dusk catches the paper where it turns out of sight.
    float rim = 1.0 - smoothstep(0.0, 0.45, side * dot(normal, normalize(v_to_eye)));
    v_paper = sqrt(mix(lit, u_glow, 0.55 * rim * rim));
    v_cell_share = 1.0 / map_size();

    v_shown_haze = sqrt(u_haze_colour);
}
#else
void main() {
    // This comes before any discard, after which derivatives are undefined.
    float shade = paper_shade(v_point, fwidth(v_point));
    vec4 marks = textureLod(u_marks, v_point * v_cell_share, 0.0);
    // Only a gap has no paper at all in it.
    if (max(v_haze, v_hidden) > 0.99 || marks.a < 0.2 * u_sees_through_gaps) {
        discard;
    }
#ifdef CELL_NUMBERS
    o_colour = vec4(finish(vec3(0.0)), FLOOR_PIXEL);
#else
    vec3 colour = marks.rgb * mix(vec3(1.0), v_paper * shade, marks.a);
    o_colour = vec4(mix(colour, v_shown_haze, v_haze), 1.0);
#endif
}
#endif
