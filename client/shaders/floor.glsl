// The paper, in the surface view. It is lit at the vertices.
VARYING vec2 v_point;
// These are the colour of the lighter tiles, and what the darker ones add to it.
VARYING vec3 v_paper;
VARYING vec3 v_deepening;
// This is the way to the light, on the map.
VARYING vec2 v_to_light;
// These are the same everywhere, but without a GPU they would be worked out again for each pixel.
flat VARYING vec2 v_cell_share;
flat VARYING vec3 v_shown_haze;
flat VARYING float v_crease_depth;
flat VARYING float v_least_paper;

#ifdef VERTEX
layout(location = 0) in vec2 a_share;
// Its column and row, and its size in cells.
uniform vec4 u_district;

// A quest's board is lit evenly. The light is brightest round the head, and the paper deepens in colour away from it.
vec3 on_board(vec3 paper, vec3 normal, float away) {
    return phong(normal, paper * mix(vec3(1.0), paper * sqrt(u_shade), 0.7 * away), 0.0);
}

// An arena's paper runs from a cool shade, through its two colours, to a warm light. Each step is a pure
// colour, since a straight mix of the ends would be muddy. The result is as the screen shows it.
vec3 in_arena(vec3 paper, vec3 tint, float light) {
    vec3 shade = 0.85 * u_shade * sqrt(u_shade * sqrt(tint));
    vec3 colour = shade * mix(0.5, 1.0, smoothstep(-0.4, 0.15, light));
    colour = mix(colour, sqrt(tint), smoothstep(-0.15, 0.62, light));
    colour = mix(colour, sqrt(paper), smoothstep(0.4, 1.08, light));
    return mix(colour, sqrt(sqrt(paper) * u_sunlight), 0.25 * u_relief * u_relief * smoothstep(0.8, 1.15, light));
}

// Returns from 0 to 1 how far other parts of the sheet keep the light from a point. A point that is
// much nearer through space than on foot has curled under the player's floor, or meets it.
float shelter_at(vec3 position, float on_foot) {
    float tucked = smoothstep(0.1, 0.55, 1.0 - (length(position) + 2.0) / (on_foot + 2.0));
    return u_priority * u_curl * max(tucked, 0.8 * smoothstep(0.0, 12.0, on_foot - u_near_cells));
}

void main() {
    v_point = (u_district.xy + a_share) * u_district.zw;
    Footing footing = footing_at(v_point);
    mat4 frame = footing.frame;
    place(frame[3].xyz, footing);
    float side = sign(dot(frame[1].xyz, v_to_eye));
    vec3 normal = side * normalize(frame[1].xyz);
    float facing = dot(normal, normalize(v_to_eye));
    // A mirrored player is on the back of the paper, even where the picture is only reflected.
    bool is_front = side * u_focal.x > 0.0;
    vec3 paper = is_front ? u_front : u_back;
    vec3 tint = is_front ? u_front_tint : u_back_tint;
    float away = smoothstep(0.25, 1.2, length(frame[3].xyz) / u_camera_distance);
    // The dusk catches the paper where it turns out of sight.
    float rim = 1.0 - smoothstep(0.0, 0.55, facing);
    if (u_relief > 0.0) {
        float shelter = shelter_at(frame[3].xyz, footing.distance);
        // Shade tells what is far off, so there is need of less haze.
        v_haze *= min(0.3 + 0.7 * v_haze, 1.0);
        float light = (0.22 + 0.62 * dot(normal, u_key_light) + 0.34 * facing) * (1.0 - 0.55 * shelter) - 0.4 * away;
        // Land has colours of its own, which need more of the light.
        light += 0.45 * (1.0 - u_relief);
        vec3 colour = in_arena(paper, tint, light);
        float edge = 0.95 * rim * rim * (1.0 - 0.4 * shelter);
        // The rim is as bright on deep paper as on pale.
        vec3 hue = paper / max(paper.r, max(paper.g, paper.b));
        v_paper = mix(colour, sqrt(sqrt(hue * u_sunlight)), edge);
        // A thin haze would dim the rim into the sky.
        v_haze *= 1.0 - edge * (1.0 - smoothstep(0.4, 0.8, v_haze));
        v_deepening = v_paper * (mix(vec3(1.0 - 0.04 * u_relief), v_paper * sqrt(tint), 0.13) - 1.0);
    } else {
        v_paper = sqrt(mix(on_board(paper, normal, away), u_glow, 0.55 * rim * rim));
        v_deepening = -0.05 * v_paper;
    }
    v_crease_depth = 1.6 * u_relief;
    v_least_paper = 0.2 * u_sees_through_gaps;
    v_to_light = 7.2 * u_relief * vec2(dot(normalize(frame[0].xyz), u_key_light), dot(normalize(frame[2].xyz), u_key_light));
    v_cell_share = 1.0 / map_size();
    v_shown_haze = sqrt(u_haze_colour);
}
#else
void main() {
    // This comes before any discard, after which derivatives are undefined.
    Tile tile = tile_at(v_point, fwidth(v_point), vec3(v_to_light, v_crease_depth));
    vec4 marks = textureLod(u_marks, v_point * v_cell_share, 0.0);
    // Only a gap has no paper at all in it.
    if (max(v_haze, v_hidden) > 0.99 || marks.a < v_least_paper) {
        discard;
    }
#ifdef CELL_NUMBERS
    o_colour = vec4(finish(vec3(0.0)), FLOOR_PIXEL);
#else
    // A crease is a deeper colour rather than a greyer one.
    vec3 paper = v_paper + v_deepening * (tile.tint - tile.light);
    vec3 colour = marks.rgb * mix(vec3(1.0), paper, marks.a);
    o_colour = vec4(mix(colour, v_shown_haze, v_haze), 1.0);
#endif
}
#endif
