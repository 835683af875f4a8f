// Boxes that bend with the surface: walls, glass, rails and the gates of portals.
VARYING vec3 v_normal;
// Alpha is the kind of box, as render/blocks.h numbers them.
VARYING vec4 v_colour;
// These are the place on the map with the height, and the way that a side faces with the box's height.
VARYING vec3 v_place;
VARYING vec3 v_side;

#ifdef VERTEX
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_centre;
layout(location = 3) in vec3 a_half_size;
layout(location = 4) in vec4 a_colour;
uniform float u_grown;

void main() {
    vec3 half_size = a_half_size * vec3(1.0, u_grown, 1.0);
    float bevel = min(a_colour.a > 0.5 ? 0.2 : 0.07, 0.9 * min(half_size.y, min(half_size.x, half_size.z)));
    // Stone walls overlap, so that they run on without a notch.
    half_size.xz += a_colour.a > 1.5 ? 0.06 : 0.0;
    vec3 local = a_corner * (half_size - bevel) + a_normal * bevel;
    vec2 point = a_centre.xz + local.xz;
    mat4 frame = frame_at(point);
    vec3 position = frame[3].xyz + (a_centre.y + local.y) * frame[1].xyz;
    v_normal = a_normal.x * normalize(frame[0].xyz) + a_normal.y * normalize(frame[1].xyz) +
               a_normal.z * normalize(frame[2].xyz);
    v_colour = a_colour;
    v_place = vec3(point, local.y);
    v_side = vec3(a_normal.xz, half_size.y);
    place(position, point, frame);
}
#else
uniform float u_opacity;

// Stones are laid in courses, as bricks are. A wall's sides are dark, so that it shows on any floor.
vec3 stone_colour() {
    float steep = smoothstep(0.25, 0.75, length(v_side.xy));
    float along = abs(v_side.x) > abs(v_side.y) ? v_place.y : v_place.x;
    vec2 place = steep > 0.5 ? vec2(along, abs(v_place.z)) : v_place.xy;
    place.y *= 2.0;
    place.x += 0.5 * floor(place.y);
    vec2 stone = floor(place);
    vec2 to_joint = (0.5 - abs(fract(place) - 0.5)) * vec2(1.0, 0.5);
    float face = smoothstep(0.0, 0.05, min(to_joint.x, to_joint.y));
    float chance = fract(dot(stone, stone.yx * 0.137 + vec2(0.618, 0.755)));
    return u_stone * (0.85 + 0.15 * chance) * mix(0.55, 1.0, face) * mix(1.0, 0.4, steep);
}

void main() {
    clip();
    vec3 normal = normalize(v_normal);
    float facing = abs(dot(normal, normalize(v_to_eye)));
    // Its sides take the colour of the world, where a hard box or a stone wall has a dark edge.
    vec3 side = abs(v_colour.a - 1.0) < 0.5 ? 0.15 + u_shade : 0.7 * u_shade;
    vec3 albedo = v_colour.a > 1.5 ? stone_colour() : v_colour.rgb;
    vec3 colour = phong(normal, albedo, 0.0) * mix(side, vec3(1.0), smoothstep(0.25, 0.7, facing));
    float edge = 1.0 - facing;
    o_colour = vec4(finish(colour), min(u_opacity * (1.0 + 1.5 * edge), 1.0));
}
#endif
