// The surface view's way of putting a point of the map in space. from_inside.glsl has the same
// functions for the other views.
//
// A Klein bottle or Boy's surface passes through itself, and through the camera. Nothing is cut out
// of it to show the player. What is far on foot is given a greater depth, so that it is drawn behind
// the floor round the head, and it fades away as it nears the eye.
VARYING vec3 v_to_eye;
// At 1 it has faded away.
VARYING float v_haze;
// Over 1 it is left out.
VARYING float v_hidden;
#ifdef CELL_NUMBERS
VARYING vec2 v_base;
#endif

#ifdef VERTEX
// Both sides of the floor are one place. This runs from 1, where the eye is well above the floor of
// that frame, to -1 where it is well below. It is 0 near the horizon, where anything that is raised
// would hide the cells behind it.
float side_of_eye(mat4 frame) {
    float facing = dot(normalize(frame[1].xyz), normalize(u_eye - frame[3].xyz));
    return sign(facing) * smoothstep(0.45, 0.75, abs(facing));
}

// The vertex belongs to something that has this footing.
void place(vec3 position, Footing at) {
    mat4 frame = at.frame;
    v_to_eye = u_eye - position;
    gl_Position = u_view_projection * vec4(position, 1.0);

    float on_foot = u_priority * (at.distance - u_near_cells);
    // What rises towards the eye covers floor that may be nearer on foot, and must not sink into it.
    vec3 up = frame[1].xyz;
    float height = dot(position - frame[3].xyz, up) * sign(dot(v_to_eye, up)) / dot(up, up);
    float covered_on_foot = on_foot - 2.0 * u_priority * height;
    float apart = smoothstep(0.0, 0.6 * u_near_cells, covered_on_foot);
    // The floor at the head is level with the origin, so anything well above that overhangs it.
    apart = max(apart, u_priority * smoothstep(3.0, 6.0, frame[3].y - 2.0 * height));
    // A plane hides none of itself, and its mesh is too coarse to follow such depths.
    apart *= u_surface == 0 ? 0.0 : 1.0;
    // What is apart keeps its order on foot too, or a sheet would poke through floor that is merely far.
    float nearness = 1.0 - clamp(covered_on_foot / 24.0, 0.0, 0.8);
    gl_Position.z = mix(gl_Position.z, gl_Position.w, apart * (1.0 - 0.15 * nearness * nearness));
    float beyond = max(length(v_to_eye) / (1.1 * u_camera_distance) - 1.0, 0.0);
    float too_close = max(0.75 - gl_Position.w / u_camera_distance, 0.0);
    // What hangs over the player goes altogether, since any that was left would be a dark shard.
    float overhead = u_priority * smoothstep(2.5, 6.0, frame[3].y) * (1.0 - smoothstep(0.8, 1.0, gl_Position.w / u_camera_distance));
    // Far cells can be stretched to many times their size, and what is on them would loom.
    float stretch = max(dot(frame[0].xyz, frame[0].xyz), dot(frame[2].xyz, frame[2].xyz));
    float far_off = 0.18 * smoothstep(0.0, 16.0, on_foot) +
                    0.27 * smoothstep(0.8, 1.0, u_curl) * smoothstep(0.0, 4.0, on_foot) * smoothstep(4.0, 20.0, stretch);
    // Floor that merely rises beside the player stays, since it hides nothing and may have a rival on it.
    float bank = smoothstep(0.6, 1.1, length(frame[3].xz) / max(frame[3].y, 0.1)) *
                 (1.0 - smoothstep(6.0, 14.0, on_foot)) * (1.0 - smoothstep(10.0, 50.0, stretch));
    float in_the_way = apart * (1.0 - bank) * (5.0 * too_close + 2.0 * overhead);
    v_haze = mix((0.2 + 0.15 * u_priority) * beyond / (beyond + 1.2), 1.0, far_off + in_the_way);
    v_hidden = at.hidden;
#ifdef CELL_NUMBERS
    v_base = at.point;
#endif
}
#else
void clip() {
    if (max(v_haze, v_hidden) > 1.0) {
        discard;
    }
}

vec3 accent() {
    return u_accent;
}
#endif

vec3 phong(vec3 normal, vec3 albedo, float gloss) {
    return reflected(normal, normalize(v_to_eye), u_light, albedo, gloss, 0.22, 0.9);
}

vec3 finish(vec3 colour) {
#ifdef CELL_NUMBERS
    // views/surface/sight.c reads this.
    ivec2 cell = ivec2(min(v_base, map_size() - 0.5));
    int number = 1 + cell.y * int(u_map_width) + cell.x;
    return vec3(number & 255, number >> 8 & 255, number >> 16) / 255.0;
#else
    return mix(sqrt(colour), sqrt(u_haze_colour), v_haze);
#endif
}
