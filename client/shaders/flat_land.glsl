// Land, over the first layer of a flat map. Each owner has a pattern as well as a colour.
#ifndef VERTEX
// A LandTexel for each cell.
uniform sampler2D u_land;

vec4 land_in(vec2 point) {
    vec4 texel = texelFetch(u_land, ivec2(clamp(point, vec2(0.0), map_size() - 0.5)), 0);
    return vec4(texel.rgb, floor(255.0 * texel.a + 0.5));
}

// It repeats by the texel, so that it can still be made out where cells are small.
float land_pattern(int pattern) {
    vec2 at = gl_FragCoord.xy / 8.0;
    vec2 wave = abs(2.0 * fract(at) - 1.0);
    vec2 slant = abs(2.0 * fract(vec2(at.x + at.y, at.x - at.y)) - 1.0);
    // Some Mali drivers reject an array's constructor.
    float shapes[6];
    shapes[0] = slant.x;
    shapes[1] = 0.8 * length(wave);
    shapes[2] = wave.y;
    shapes[3] = 1.0 - max(wave.x, wave.y) + 0.15;
    shapes[4] = slant.y;
    shapes[5] = wave.x;
    return 1.0 - smoothstep(0.3, 0.6, shapes[clamp(pattern - 1, 0, 5)]);
}

// Alpha is how much of the floor it covers.
vec4 land_at(vec2 point, float border_cells) {
    vec4 land = land_in(point);
    int pattern = int(land.a) & 7;
    float flash = floor(land.a / 8.0) / 31.0;
    vec2 outwards = border_cells * sign(fract(point) - 0.5);
    vec4 across = land_in(point + vec2(outwards.x, 0.0));
    vec4 along = land_in(point + vec2(0.0, outwards.y));
    bool border = across.rgb != land.rgb || along.rgb != land.rgb ||
                  (int(across.a) & 7) != pattern || (int(along.a) & 7) != pattern;
    vec3 solid = border ? mix(land.rgb, vec3(1.0), 0.65) : 0.62 * land.rgb;
    vec3 patterned = (border ? 0.6 : 0.36 + 0.15 * land_pattern(pattern)) * land.rgb;
    vec3 colour = pattern == 7 ? solid : patterned;
    return vec4(mix(colour, vec3(0.95), 0.8 * flash * flash), pattern == 0 ? 0.0 : 0.7);
}
#endif
