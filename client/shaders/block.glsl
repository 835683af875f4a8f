// Boxes that bend with the surface: walls, glass, kerbs and the gates of portals.

// render/blocks.h has the same numbers.
const int BLOCK_HARD = 0;
const int BLOCK_PADDED = 1;
const int BLOCK_ROUNDED = 2;
const int BLOCK_STONE = 3;
const int BLOCK_STRIPED = 4;
const int BLOCK_SPIKE = 5;
const int BLOCK_GLOWING = 6;
const int BLOCK_PEBBLE = 7;

bool is_soft(int kind) {
    return kind == BLOCK_PADDED || kind == BLOCK_ROUNDED || kind == BLOCK_PEBBLE;
}

VARYING vec3 v_normal;
VARYING vec3 v_colour;
flat VARYING int v_kind;
// This is the place on the map, with the height.
VARYING vec3 v_place;
// This is the way that a side faces, on the map.
VARYING vec2 v_side;


#ifdef VERTEX
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_centre;
layout(location = 3) in vec3 a_half_size;
// Alpha is the kind.
layout(location = 4) in vec4 a_colour;
uniform float u_grown;

// What stands on cells that are stretched lies low, or it would loom.
float share_of_height(mat4 frame) {
    float stretch = max(dot(frame[0].xyz, frame[0].xyz), dot(frame[2].xyz, frame[2].xyz));
    return 1.0 - 0.55 * smoothstep(4.0, 14.0, stretch);
}

void main() {
    v_kind = int(a_colour.a + 0.5);
    vec3 half_size = a_half_size * vec3(1.0, u_grown, 1.0);
    float bevel = min(is_soft(v_kind) ? 0.24 : 0.07, 0.95 * min(half_size.y, min(half_size.x, half_size.z)));
    // Walls overlap, so that they run on without a notch.
    half_size.xz += v_kind == BLOCK_STONE || v_kind == BLOCK_ROUNDED ? 0.05 : 0.0;
    vec3 local = a_corner * (half_size - bevel) + a_normal * bevel;
    vec3 normal = a_normal;
    if (v_kind == BLOCK_SPIKE) {
        float height = abs(a_normal.y);
        local = a_corner * half_size * vec3(1.0 - height, height, 1.0 - height);
        normal = a_normal * vec3(1.0, 0.0, 1.0) + vec3(0.0, 0.6 * a_corner.y, 0.0);
    }
    vec2 point = v_kind == BLOCK_PEBBLE ? a_centre.xz : a_centre.xz + local.xz;
    Footing footing = footing_at(point);
    mat4 frame = footing.frame;
    mat3 axes = mat3(normalize(frame[0].xyz), normalize(frame[1].xyz), normalize(frame[2].xyz));
    vec3 position = frame[3].xyz;
    if (v_kind == BLOCK_PEBBLE) {
        // It stays round, however its cell is stretched.
        axes[2] = normalize(axes[2] - axes[0] * dot(axes[2], axes[0]));
        float cell_size = sqrt(length(cross(frame[0].xyz, frame[2].xyz)));
        position += min(cell_size, 1.8) * (axes * local);
    } else {
        position += share_of_height(frame) * (a_centre.y + local.y) * frame[1].xyz;
    }
    v_normal = axes * normal;
    v_colour = a_colour.rgb;
#ifndef FROM_INSIDE
    // Far walls sink into the shade with their floor, or they would outshine what is near.
    float away = smoothstep(0.6, 1.5, length(frame[3].xyz) / u_camera_distance);
    v_colour *= mix(vec3(1.0), u_shade, 0.25 * u_relief * u_priority * away);
#endif
    v_place = vec3(point, local.y);
    v_side = a_normal.xz;
    place(position, footing);
}
#else
uniform float u_opacity;

// Stones are laid in courses, as bricks are. A wall's sides are dark, so that it shows on any floor.
float stone_light() {
    float steep = smoothstep(0.25, 0.75, length(v_side));
    float along = abs(v_side.x) > abs(v_side.y) ? v_place.y : v_place.x;
    vec2 place = steep > 0.5 ? vec2(along, abs(v_place.z)) : v_place.xy;
    place.y *= 2.0;
    place.x += 0.5 * floor(place.y);
    vec2 stone = floor(place);
    vec2 to_joint = (0.5 - abs(fract(place) - 0.5)) * vec2(1.0, 0.5);
    float face = smoothstep(0.0, 0.05, min(to_joint.x, to_joint.y));
    float chance = fract(dot(stone, stone.yx * 0.137 + vec2(0.618, 0.755)));
    return (0.85 + 0.15 * chance) * mix(0.55, 1.0, face) * mix(1.0, 0.4, steep);
}

// Soft things are lit from low on one side, so that they look round even from above.
vec3 soft_light(vec3 normal, vec3 albedo) {
#ifdef FROM_INSIDE
    // Copies of the map are turned and mirrored, and only a light from above is the same in all.
    float lit = 0.85 * abs(normal.y);
#else
    float lit = dot(normal, u_key_light);
#endif
    float light = 0.5 * lit + 0.6 * (1.0 - dot(v_side, v_side));
    vec3 shade = 0.52 * sqrt(u_shade) * albedo * albedo * albedo * albedo;
    vec3 colour = mix(shade, albedo * mix(albedo, vec3(1.0), light), smoothstep(-0.1, 0.9, light));
    return mix(colour, sqrt(albedo), 0.5 * smoothstep(0.9, 1.0, lit));
}

void main() {
    clip();
    vec3 normal = normalize(v_normal);
    float facing = abs(dot(normal, normalize(v_to_eye)));
    vec3 albedo = v_colour;
    if (v_kind == BLOCK_SPIKE) {
        // From above, only a dark foot and a pale tip show that it is pointed.
        float height = abs(v_place.z);
        albedo = mix(u_ink, albedo, min(2.5 * height, 1.0)) + max(2.2 * height - 1.1, 0.0);
    }
    // Only the views from inside have tall walls, and without a GPU every branch costs time.
#ifdef FROM_INSIDE
    if (v_kind == BLOCK_STONE) {
        albedo *= stone_light();
    } else if (v_kind == BLOCK_STRIPED) {
        float stripe = abs(fract(v_place.x + v_place.y + abs(v_place.z)) - 0.5);
        albedo = mix(albedo, u_ink, smoothstep(0.27, 0.33, stripe));
    }
#endif
    vec3 colour = is_soft(v_kind) ? soft_light(normal, albedo) : phong(normal, 1.08 * albedo, 0.0);
    // Its edge is a darker shade of the world's colour, so that it shows on any floor. A top is left
    // light, or a wall on the horizon would be all edge.
    float steepness = dot(v_side, v_side);
    colour *= mix(vec3(1.0), 0.5 * u_shade, min(4.0 * steepness, 1.0) * (1.0 - smoothstep(0.28, 0.48, facing)));
    // A dark foot parts a pale wall from a pale floor. Tall glass stays clear.
    if (v_kind == BLOCK_ROUNDED || (v_kind == BLOCK_PADDED && u_opacity == 1.0)) {
        float foot = smoothstep(0.55, 0.8, steepness) * (1.0 - smoothstep(0.1, 0.7, abs(v_place.z)));
        colour *= mix(vec3(1.0), 0.6 * sqrt(u_shade), foot);
    }
    if (v_kind == BLOCK_GLOWING) {
        colour = min(1.6 * albedo + 0.35 * abs(v_place.z), 1.0);
    }
    float edge = 1.0 - facing;
    o_colour = vec4(finish(colour), min(u_opacity * (v_kind == BLOCK_ROUNDED ? 1.9 : 1.0 + 1.5 * edge), 1.0));
}
#endif
