// What every shader knows of the picture being drawn. render/view_block.h has the same layout.
layout(std140) uniform View {
    mat4 u_view_projection;
    vec3 u_eye;
    float u_time;
    vec3 u_light;
    float u_camera_distance;
    vec3 u_tile_light;
    int u_from;
    vec3 u_tile_dark;
    int u_to;
    vec3 u_sky_dark;
    float u_map_width;
    vec3 u_sky_light;
    float u_map_height;
    vec3 u_accent;
    // This is 1 where the sky sinks into haze at a horizon, and 0 where it is all round.
    float u_horizon;
    // The picture's scale across and up, for things that face the camera, and its size in pixels.
    vec2 u_focal;
    vec2 u_picture_size;
    float u_blend;
    // scene/scene.h explains these two.
    float u_priority;
    float u_near_cells;
    // This is 1 if the map's normal points out of the surface, or -1.
    float u_outside;
    // The two placements of shape.h. A magnifier is the focus and the strength.
    mat4 u_transforms[2];
    vec4 u_magnifiers[2];
    // The side of a curved arena's rooms. Any other map is all one room.
    float u_room_size;
    // This is 1 on a cylinder or a Möbius strip, which is seen from both sides.
    float u_band;
};

vec2 map_size() {
    return vec2(u_map_width, u_map_height);
}

// Rooms that are neighbours on the map are not so in space, and light and shadow must keep to one.
vec2 kept_in_room(vec2 point, vec2 inside, float margin) {
    vec2 corner = floor(inside / u_room_size) * u_room_size;
    return clamp(point, corner + margin, corner + u_room_size - margin);
}

vec3 haze_colour() {
    return 0.5 * u_sky_light + u_sky_dark;
}

float above_haze(vec3 direction) {
    return max(1.0 - u_horizon, smoothstep(0.08, 0.45, direction.y));
}

// The result is in clip space, and just short of the far plane, where rounding would clip it.
vec4 at_infinity(vec3 direction) {
    return (u_view_projection * vec4(direction, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
}
