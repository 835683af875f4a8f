// What every shader knows of the picture being drawn. render/view_block.h has the same layout.
layout(std140) uniform View {
    mat4 u_view_projection;
    vec3 u_eye;
    float u_time;
    vec3 u_light;
    float u_camera_distance;
    // The colours are those of a Palette, which scene/palette.h explains.
    vec3 u_front;
    // This is 0 for a player who has asked for reduced motion, and otherwise 1.
    float u_motion;
    vec3 u_back;
    // scene/scene.h explains these two.
    float u_priority;
    vec3 u_shade;
    float u_near_cells;
    vec3 u_haze_colour;
    // This is 1 on a cylinder or a Möbius strip. Other gaps are filled.
    float u_sees_through_gaps;
    vec3 u_sky;
    // The side of a curved arena's rooms. Any other map is all one room.
    float u_room_size;
    vec3 u_accent;
    float u_held_cells;
    vec3 u_low_sky;
    int u_links;
    vec3 u_ink;
    float u_map_width;
    vec3 u_danger;
    float u_map_height;
    vec3 u_glow;
    int u_is_band;
    // The picture's scale across and up, for things that face the camera.
    vec2 u_focal;
    // The next eight are a Shape, which shape.h explains. Some of its fields fill gaps above.
    vec2 u_sheet_origin;
    mat4 u_transform;
    vec2 u_focus;
    float u_strength;
    float u_curl;
    vec2 u_flat_east;
    vec2 u_flat_south;
    int u_surface;
    vec3 u_front_tint;
    float u_relief;
    vec3 u_back_tint;

    vec3 u_sunlight;
    // This is lower and further to the side than `u_light`, so that it shows how the floor bends.
    vec3 u_key_light;
};

// This is where something stands.
struct Footing {
    vec2 point;
    // shape.h explains the frame, and has the last two in its SheetPoint.
    mat4 frame;
    float distance;
    float hidden;
};

vec2 map_size() {
    return vec2(u_map_width, u_map_height);
}

// Rooms that are neighbours on the map are not so in space, and marks must keep to one.
vec2 kept_in_room(vec2 point, vec2 inside, float margin) {
    vec2 corner = floor(inside / u_room_size) * u_room_size;
    return clamp(point, corner + margin, corner + u_room_size - margin);
}
