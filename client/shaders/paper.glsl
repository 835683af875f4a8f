// What the floor of every view has in common.
#ifndef VERTEX

// What is printed on the paper, and the shadows on it. They multiply the paper's own colour. Alpha
// is how much of that colour shows, which is little in a glow and none in a gap.
uniform sampler2D u_marks;

struct Tile {
    // This runs from 0 for the paper's lighter colour to 1 for its darker one.
    float tint;
    // This is how much lighter the relief makes it, in the units of `relief`.
    float light;
};

// The paper is chequered, and pressed into tiles whose edges slope down to a crease. `pixel` is the
// width of a pixel in cells. `relief` is the way to the light on the map, and the crease's depth.
Tile tile_at(vec2 point, vec2 pixel, vec3 relief) {
    float sharpness = 1.0 / (max(pixel.x, pixel.y) + 0.012);
    vec2 cell = floor(point);
    vec2 offset = point - cell - 0.5;
    float to_crease = 0.5 - max(abs(offset.x), abs(offset.y));
    // All is level in the last pixel of a tile, or it would meet the next in a jagged line.
    float inside = min(to_crease * sharpness, 1.0);
    float slope = clamp((0.1 - to_crease) * sharpness + 0.5, 0.2, 1.0);
    float light = mix(-relief.z, slope * dot(offset, relief.xy), inside);
    // Tiles that are only a few pixels wide lose their relief, which would shimmer.
    return Tile(0.5 + inside * (2.0 * fract(0.5 * (cell.x + cell.y)) - 0.5),
                light * min(0.1 * sharpness, 1.0));
}
#endif
