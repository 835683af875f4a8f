// The first layer of a flat map: the seams and the shadows of walls, or the minimap's tiles.
VARYING vec2 v_share;

#ifdef VERTEX
void main() {
    v_share = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * v_share - 1.0, 0.0, 1.0);
}
#else
// Red: a gap. Blue: a wall. Alpha: the stage at which it closes.
uniform sampler2D u_cells;
uniform bool u_minimap;
// The last stage that has closed, and the last that soon will. Both are negative while none is.
uniform vec2 u_zone;

// Each side's colour, or black where it is closed. Alpha is 1 if the seam mirrors.
uniform vec4 u_seams[4];

// A plain seam is a thin line. A mirrored one is a wide band, barred with white.
vec4 seam(vec2 point) {
    vec2 inside = min(point, map_size() - point);
    bool upright = inside.x < inside.y;
    vec4 east_or_west = inside.x < point.x ? u_seams[1] : u_seams[3];
    vec4 south_or_north = inside.y < point.y ? u_seams[2] : u_seams[0];
    vec4 look = upright ? east_or_west : south_or_north;
    float along = abs(fract(upright ? point.y : point.x) - 0.5);
    vec3 colour = look.a > 0.5 && along > 0.3 ? vec3(max(look.r, max(look.g, look.b))) : look.rgb;
    return vec4(colour, 1.0) * step(min(inside.x, inside.y), 0.2 + 0.2 * look.a) *
           max(colour.r, max(colour.g, colour.b));
}

// For each side, how brightly to warn that a fold would tear it.
uniform vec4 u_tears;

// A tear is a jagged red band.
vec4 tear(vec2 point) {
    vec4 inside = vec4(point.y, map_size() - point, point.x);
    vec4 teeth = abs(2.0 * fract(point.xyxy) - 1.0);
    vec4 bands = u_tears * (1.0 - smoothstep(0.0, 0.2, inside - u_tears * (0.5 + 0.6 * teeth)));
    return max(max(bands.x, bands.y), max(bands.z, bands.w)) * vec4(1.2, 0.25, 0.12, 1.0);
}

void main() {
    vec2 point = v_share * map_size();
    vec4 cell = texelFetch(u_cells, ivec2(point), 0);
    vec2 closed = step(vec2(255.0 * cell.a - 0.5), u_zone);
    vec3 danger = closed.x > 0.0 ? vec3(0.72, 0.1, 0.12) : closed.y * vec3(0.7, 0.42, 0.0);
    vec4 land = land_at(point, u_minimap ? 0.25 : 0.14);
    vec4 torn = tear(point);
    if (u_minimap) {
        vec3 ground = 0.62 * sqrt(u_tile_dark) * (1.0 - land.a) + land.rgb;
        ground = mix(mix(ground, danger, closed.y), vec3(0.8), cell.b);
        o_colour = vec4(ground * (1.0 - torn.a) + torn.rgb, 1.0) * (1.0 - cell.r);
    } else {
        float shadow = 1.3 * texture(u_cells, kept_in_room(point, point, 0.5) / map_size()).b;
        vec4 edge = seam(point);
        land.rgb *= (1.0 - min(shadow, 1.0)) * (1.0 - edge.a);
        o_colour = max(max(vec4(danger, max(shadow, 0.88 * closed.y)), land), edge);
        o_colour = o_colour * (1.0 - torn.a) + torn;
    }
}
#endif
