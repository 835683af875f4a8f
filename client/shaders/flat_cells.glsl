// The first layer of a flat map: land, seams, warnings, and walls or their shadows. White is bare
// paper, and colours are as the screen shows them.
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
uniform vec3 u_wall;
uniform vec3 u_pond;
uniform bool u_deadly;
uniform vec2 u_shadow_shift;
// The width of a texel, in cells.
uniform float u_texel;
// The last stage that has closed, and the last that soon will. Both are negative while none is.
uniform vec2 u_zone;
// Each side's colour. Alpha is how far its stitches lie from the edge, and negative where it is closed.
uniform vec4 u_seams[4];
// For each side, how strongly to warn that a fold would tear it.
uniform vec4 u_tears;

// A seam is a running stitch. One that mirrors has two, with one on each edge.
vec4 with_seam(vec3 colour, vec2 point) {
    vec2 inside = min(point, map_size() - point);
    bool upright = inside.x < inside.y;
    bool far = upright ? inside.x < point.x : inside.y < point.y;
    vec4 look = upright ? (far ? u_seams[1] : u_seams[3]) : (far ? u_seams[2] : u_seams[0]);
    float along = abs(fract(upright ? point.y : point.x) - 0.5);
    float from_thread = length(vec2(max(along - 0.22, 0.0), min(inside.x, inside.y) - look.a));
    float thread = clamp(0.5 + (max(0.085, 0.6 * u_texel) - from_thread) / u_texel, 0.0, 1.0);
    // The thread is a pale tint of its colour on rich paper, and dark on pale paper.
    vec4 sewn = vec4(mix(colour, look.rgb, 0.45), 1.0);
    if (u_relief > 0.5) {
        sewn = vec4(colour * min(0.35 + 0.85 * look.rgb, 1.0), 0.21);
    }
    return mix(vec4(colour, 1.0), sewn, look.a >= 0.0 ? thread : 0.0);
}

// A gap is a pond, or a pit where it kills. `depth` falls from 1 where its kerb shades it.
vec3 gap_at(vec2 point, float depth) {
    if (u_deadly) {
        return u_ink;
    }
    // Short waves lie in staggered rows.
    vec2 place = vec2(point.x + floor(point.y), point.y);
    float along = 2.0 * (fract(0.5 * place.x + 0.25) - 0.5);
    float from_wave = length(vec2(max(abs(along) - 0.4, 0.0), fract(place.y) - 0.5 - 0.07 * sin(9.0 * along)));
    float wave = clamp(0.5 + (0.045 - from_wave) / u_texel, 0.0, 1.0);
    return mix(u_pond * (0.5 + 0.5 * depth), vec3(1.0), 0.6 * wave * depth);
}

// A tear is marked as paper is for cutting, with a dashed line, and has a blush beside it.
vec3 with_tear(vec3 colour, vec2 point) {
    vec4 inside = vec4(point.y, map_size() - point, point.x);
    vec4 dashes = step(inside, vec4(0.25)) * step(abs(fract(0.5 * point.xyxy) - 0.5), vec4(0.375));
    vec4 bands = max(min(2.0 * u_tears, 1.0) * dashes, u_tears * u_tears * (0.6 - 0.3 * inside));
    return mix(colour, sqrt(u_danger), max(max(max(bands.x, bands.y), max(bands.z, bands.w)), 0.0));
}

// Cells that are about to close are striped, and those that have closed are solid.
vec3 with_zone(vec3 colour, vec2 point, float stage) {
    vec2 closed = step(vec2(255.0 * stage - 0.5), u_zone);
    float stripe = smoothstep(0.2, 0.3, abs(fract(0.5 * (point.x + point.y)) - 0.5));
    return mix(colour, sqrt(u_danger), max(0.85 * closed.x, closed.y * (0.15 + 0.25 * stripe)));
}

void main() {
    vec2 point = v_share * map_size();
    vec4 cell = texelFetch(u_cells, ivec2(point), 0);
    vec3 colour = with_zone(land_at(point, u_texel), point, cell.a);
    if (u_minimap) {
        // Washes that are this small need more ink.
        colour = with_tear(mix(colour * sqrt(colour) * mix(sqrt(u_front), vec3(1.0), 0.4), u_wall, cell.b), point);
        o_colour = vec4(mix(colour, u_deadly ? sqrt(u_ink) : u_pond, cell.r), 1.0);
    } else {
        vec4 around = texture(u_cells, kept_in_room(point - u_shadow_shift, point, 0.5) / map_size());
        vec4 sewn = with_seam(colour, point);
        colour = with_tear(sewn.rgb, point) * mix(vec3(1.0), sqrt(u_shade), 1.9 * max(around.b, 0.7 * around.r));
        o_colour = cell.r > 0.5 ? vec4(gap_at(point, around.r), 0.0) : vec4(colour, sewn.a);
    }
}
#endif
