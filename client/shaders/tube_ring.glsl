// For the two shaders that draw snakes: where a vertex's ring lies on the map, and how thick it is.
// Rings beyond the head or the tail collapse onto it, so a snake moves with no change to its mesh.
#ifdef VERTEX
layout(location = 0) in ivec2 a_cell;
// The sides entered and left by; how far along the piece; and how far round, or 255 for a cap.
layout(location = 1) in uvec4 a_place;
layout(location = 2) in int a_number;

// Positions along the snake are measured in cells from segment `u_origin`.
uniform int u_origin;
uniform float u_head_at;
uniform float u_tail_at;
uniform float u_girth;
// A cobra's hood is spread this far, from 0 to 1. Other snakes have none.
uniform float u_hood;
uniform vec4 u_meals;
uniform vec2 u_divisions;

// Even over a meal, a hood ends this far from the spine. Any wider, it would hide the middle of the next cell.
const float HOOD_REACH = 0.76;

struct Ring {
    vec2 centre;
    vec2 direction;
    float radius;
    // The hood makes a ring wider than its radius by this share, and no taller.
    float flare;
    float behind_head;
    // The cosine and sine of the angle from the snake's side.
    vec2 around;
};

Ring tube_ring() {
    float start = float(a_number - u_origin);
    float at = clamp(start + float(a_place.z) / u_divisions.x, u_tail_at, u_head_at);
    PathPoint path = piece_point(int(a_place.x), int(a_place.y), clamp(at - start, 0.0, 1.0));
    float taper = min((at - u_tail_at) / min(0.75 * (u_head_at - u_tail_at) + 0.01, 3.5), 1.0);
    vec4 bulges = max(1.0 - abs(at - u_meals) / 0.9, 0.0);
    float bulge = dot(bulges * bulges * (3.0 - 2.0 * bulges), vec4(0.24));
    float angle = TAU * float(a_place.w) / u_divisions.y;
    float radius = 0.43 * u_girth * pow(taper * (2.0 - taper) + 1e-6, 0.7) * (1.0 + min(bulge, 0.28));
    float behind_head = u_head_at - at;
    float flare = u_hood * smoothstep(-0.6, 0.4, behind_head) * (1.0 - smoothstep(0.6, 1.9, behind_head));
    flare *= clamp(HOOD_REACH / max(radius, 0.01) - 1.0, 0.0, 1.0);
    return Ring(vec2(a_cell) + path.offset, path.direction, a_place.w == 255u ? 0.0 : radius, flare,
                behind_head, vec2(cos(angle), sin(angle)));
}
#endif
