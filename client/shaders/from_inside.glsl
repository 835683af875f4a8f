// The unfolded and first-person views' way of putting a point of the map in space. Things are built
// on the flat map, and `place` ports them into the space of one pane.

// panes/pane_block.h has the same layout. The three points are in the pane's own curved space.
layout(std140) uniform Pane {
    mat4 u_to_clip;
    vec4 u_eye_point;
    vec4 u_lamp_point;
    vec4 u_viewer_point;
    // The part of the map that it shows: left, top, right and bottom.
    vec4 u_bounds;
    vec3 u_paper;
    float u_curvature;
    vec3 u_pane_accent;
    float u_haze;
    vec2 u_pane_origin;
    float u_lamp_power;
    float u_room_scale;
};

// These are in the axes that carry the vertex's normal, and as long as the sine of the distance.
VARYING vec3 v_to_eye;
VARYING vec3 v_to_lamp;
// Its length is the distance from the viewer, as a share of how far one can see.
VARYING vec2 v_away;
// How far inside each side of the sector. Taken at the middle of a pixel, it would drop samples of
// a triangle that only reaches the side.
centroid VARYING vec4 v_inside;

#ifdef VERTEX
// The sides of the sector. A program that never sets them is not clipped.
uniform vec3 u_edges[4];

Footing footing_at(vec2 point) {
    vec2 centred = point - 0.5 * map_size();
    mat4 frame = frame_of(vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(centred.x, 0.0, centred.y));
    return Footing(point, frame, 0.0, 0.0);
}

float side_of_eye(mat4 frame) {
    return 1.0;
}

// `offset` is from the pane's origin.
void place_offset(vec3 offset) {
    vec4 here = curved_point(offset, u_curvature, u_room_scale);
    v_to_eye = seen_from(here, u_eye_point, u_curvature);
    v_to_lamp = seen_from(here, u_lamp_point, u_curvature);
    v_away = offset.xz / u_haze;
    if (u_room_scale > 0.0) {
        float cosine = here.w * u_viewer_point.w + u_curvature * dot(here.xyz, u_viewer_point.xyz);
        v_away = vec2(acosh(max(cosine, 1.0)) * inversesqrt(abs(u_curvature)) / u_haze, 0.0);
    }
    for (int i = 0; i < 4; i++) {
        v_inside[i] = dot(u_edges[i], vec3(offset.xz, 1.0));
    }
    gl_Position = u_to_clip * here;
}

void place_on_map(vec2 point, float height) {
    place_offset(vec3(point.x - u_pane_origin.x, height, point.y - u_pane_origin.y));
}

void place(vec3 position, Footing at) {
    place_on_map(position.xz + 0.5 * map_size(), position.y);
}
#else
void clip() {
    if (any(lessThan(v_inside, vec4(0.0)))) {
        discard;
    }
}

vec3 accent() {
    return u_pane_accent;
}

// The lamp falls off as the square of the sine of the distance. The rest is light from the sky.
vec3 phong(vec3 normal, vec3 albedo, float gloss) {
    float inverse = inversesqrt(dot(v_to_lamp, v_to_lamp));
    return reflected(normal, normalize(v_to_eye), v_to_lamp * inverse, albedo, gloss,
                     0.35 + 0.45 * normal.y, 0.25 + min(u_lamp_power * inverse * inverse, 0.3));
}

vec3 finish(vec3 colour) {
    float clear = 1.0 - clamp(1.15 * dot(v_away, v_away) - 0.15, 0.0, 1.0);
    return mix(sqrt(u_haze_colour), sqrt(colour), clear * clear);
}
#endif
