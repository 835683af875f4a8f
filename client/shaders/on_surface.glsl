// The surface view's way of putting a point of the map in space, and of telling whether it hides
// the player. from_inside.glsl has the same functions for the other views.
VARYING vec3 v_to_eye;
VARYING float v_cut;

#ifdef VERTEX
// How far each cell is from the player's head, walking on the surface. See scene/walk_map.h.
uniform sampler2D u_walk;
const float LONGEST_WALK = 32.0;

mat4 frame_at(vec2 point) {
    return shape_frame(
        Shape(u_from, u_to, u_from_hand, u_to_hand, u_blend, u_map_width, u_map_height), point);
}

float walk_to(vec2 point) {
    return LONGEST_WALK * textureLod(u_walk, point / map_size(), 0.0).r;
}

// In a tight crease, the floor a step or two away can hide the head. This is positive for what
// rises between the camera and any cell of the way ahead, other than the way itself.
float overhang(vec3 position) {
    float hiding = -9.0;
    float off_way = 9.0;
    for (int i = 0; i < 4; i++) {
        vec3 offset = (position - u_way_positions[i].xyz) / u_scale;
        vec3 to_eye = normalize(u_eye - u_way_positions[i].xyz);
        float nearer = dot(offset, to_eye);
        float above = dot(offset, u_way_ups[i].xyz);
        hiding = max(hiding, min(1.7 - length(offset - nearer * to_eye),
                                 min(nearer - 0.7, 3.0 * (above - 0.3))));
        off_way = min(off_way, length(offset));
    }
    return min(hiding, off_way - 0.9);
}

// Positive for what is cut away, and roughly the distance in cells to the rim of the hole.
float cut_depth(vec2 point, vec3 position) {
    float walk = walk_to(point);
    vec3 sight = u_focus - u_eye;
    float along = clamp(dot(position - u_eye, sight) / dot(sight, sight), 0.0, 1.0);
    float off_sight = distance(position, u_eye + along * sight) / u_scale;
    float above = dot(position - u_head, u_head_up) / u_scale;
    // Near in space but far on foot: another sheet of a surface that passes through itself.
    float detour = walk - 1.35 * distance(position, u_head) / u_scale - 3.0;
    float in_the_way = max(above - 4.5, min(0.5 * detour, above + 2.5));
    float hole = min(min(mix(12.0, 8.0, along) - off_sight, walk - 6.0), in_the_way);
    // A thin tube is near on foot all the way round, and needs this as well.
    float window = min(min(3.2 - off_sight, above - 1.7), walk - 3.5);
    return max(max(hole, window), overhang(position)) - 14.0 * (1.0 - u_cut);
}

// The vertex belongs to something that stands on `point` of the map, which is at `base` in space.
void place(vec3 position, vec2 point, vec3 base) {
    v_to_eye = u_eye - position;
    v_cut = cut_depth(point, base);
    gl_Position = u_view_projection * vec4(position, 1.0);
}
#else
void cut_away() {
    dither_away(v_cut);
}

vec3 accent() {
    return u_accent;
}
#endif

vec3 phong(vec3 normal, vec3 albedo, float gloss) {
    return reflected(normal, normalize(v_to_eye), u_light, albedo, gloss,
                     0.10 + 0.6 * u_sky_light, 1.0, 0.42 * u_accent);
}

float haze() {
    float beyond = max(length(v_to_eye) / u_fog_start - 1.0, 0.0);
    return 0.85 * beyond / (beyond + 0.9);
}

vec3 finish(vec3 colour) {
    return encode(mix(colour, haze_colour(), haze()));
}
