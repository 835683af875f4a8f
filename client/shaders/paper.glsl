// What the floor of every view has in common.
#ifndef VERTEX

// What is printed on the paper, and the shadows on it. They multiply the paper's own colour. Alpha
// is how much of that colour shows, which is little in a glow and none in a gap.
uniform sampler2D u_marks;

struct Tile {
    // This runs from 0 for the paper's lighter colour to 1 for its darker one.
    float tint;
    // This multiplies the colour, as the screen shows it.
    float light;
};

// The paper is chequered, and pressed into tiles whose edges slope down to a crease. `pixel` is the
// width of a pixel in cells, and `to_light` is the way to the light on the map.
Tile tile_at(vec2 point, vec2 pixel, vec2 to_light) {
    vec2 sharpness = 1.0 / (pixel + 0.004);
    vec2 wave = abs(fract(0.5 * point + 0.25) - 0.5) - 0.25;
    vec2 sides = clamp(3.0 * wave * sharpness, -1.0, 1.0);
    vec2 offset = fract(point) - 0.5;
    vec2 to_crease = 0.5 - abs(offset);
    // A slope levels out in its last pixel, or it would meet the next tile's in a jagged line.
    vec2 slope = clamp(min((0.1 - to_crease) * sharpness + 0.5, to_crease * sharpness), 0.0, 1.0);
    vec2 crease = clamp((0.022 - to_crease) * sharpness + 0.5, 0.0, 1.0);
    // Tiles that are only a few pixels wide lose their relief, which would shimmer.
    float clear = clamp(1.3 - 4.0 * max(pixel.x, pixel.y), 0.0, 1.0);
    float relief = dot(offset * (0.42 * slope + 0.1), to_light) - 0.2 * u_relief * max(crease.x, crease.y);
    return Tile(0.5 + 0.5 * sides.x * sides.y, 1.0 + clear * relief);
}
#endif
