// For vertex shaders: putting a point of the map in space, and whether it hides the player.

// How far each cell is from the player's head, walking on the surface. See scene/walk_map.h.
uniform sampler2D u_walk;
const float LONGEST_WALK = 32.0;

mat4 frame_at(vec2 point) {
    return shape_frame(
        Shape(u_from, u_to, u_from_hand, u_to_hand, u_blend, u_map_width, u_map_height), point);
}

// Positive for what is cut away, and roughly the distance in cells to the rim of the hole.
float cut_depth(vec2 point, vec3 position) {
    float walk = LONGEST_WALK * textureLod(u_walk, point / map_size(), 0.0).r;
    vec3 sight = u_focus - u_eye;
    float along = clamp(dot(position - u_eye, sight) / dot(sight, sight), 0.0, 1.0);
    float off_sight = distance(position, u_eye + along * sight) / u_scale;
    float above = dot(position - u_head, u_head_up) / u_scale;
    // Near in space but far on foot: another sheet of a surface that passes through itself.
    float detour = walk - 1.3 * distance(position, u_head) / u_scale - 3.0;
    float in_the_way = max(above - 1.5, min(0.5 * detour, above + 2.5));
    float hole = min(min(6.0 - off_sight, walk - 5.5), in_the_way);
    // A thin tube is near on foot all the way round, and needs this as well.
    float window = min(min(3.0 - off_sight, above - 1.5), walk - 3.5);
    return max(hole, window) - 9.0 * (1.0 - u_cut);
}
