// What the floor of every view has in common.
#ifndef VERTEX

// What is printed on the paper, and the shadows on it. They multiply the paper's own colour. Alpha
// is how much of that colour shows, which is little in a warning's glow and none in a gap.
uniform sampler2D u_marks;

// The paper is printed with faint squares. The result multiplies its colour. `pixel` is the width
// of a pixel in cells.
float paper_shade(vec2 point, vec2 pixel) {
    vec2 wave = abs(fract(0.5 * point + 0.25) - 0.5) - 0.25;
    vec2 sides = clamp(wave / (0.4 * pixel + 0.002), -1.0, 1.0);
    return 0.974 + sides.x * sides.y * max(0.026 - 0.05 * max(pixel.x, pixel.y), 0.0);
}
#endif
