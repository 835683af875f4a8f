// What every shader knows of the picture being drawn. render/view_block.h has the same layout.
layout(std140) uniform View {
    mat4 u_view_projection;
    vec3 u_eye;
    float u_time;
    vec3 u_light;
    // The size of a cell near the player, and the unit of the cut-away.
    float u_scale;
    vec3 u_head;
    // From 0 to 1, as the cut-away opens.
    float u_cut;
    vec3 u_head_up;
    float u_fog_start;
    vec3 u_focus;
    float u_blend;
    // The picture's scale across and up, for things that face the camera.
    vec2 u_focal;
    float u_from_hand;
    float u_to_hand;
    vec3 u_tile_light;
    int u_from;
    vec3 u_tile_dark;
    int u_to;
    vec3 u_sky_dark;
    float u_map_width;
    vec3 u_sky_light;
    float u_map_height;
    vec3 u_accent;
    // 1 where the sky sinks into haze at a horizon, and 0 where it is all round.
    float u_horizon;
    // In pixels.
    vec2 u_picture_size;
    // The head and the cells ahead of it, with their normals.
    vec4 u_way_positions[5];
    vec4 u_way_ups[5];
};

vec2 map_size() {
    return vec2(u_map_width, u_map_height);
}

vec3 haze_colour() {
    return 0.5 * u_sky_light + u_sky_dark;
}

float above_haze(vec3 direction) {
    return max(1.0 - u_horizon, smoothstep(0.08, 0.45, direction.y));
}

// In clip space, and just short of the far plane, where rounding would clip it.
vec4 at_infinity(vec3 direction) {
    return (u_view_projection * vec4(direction, 0.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
}
