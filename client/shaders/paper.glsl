// What the floor of every view has in common.
#ifndef VERTEX
// One texel a cell. Red: a gap. Green: the gap is part of a sheet whose edges can be joined.
uniform sampler2D u_cells;
// What is printed on the paper, and the shadows on it. They multiply the paper's own colour.
uniform sampler2D u_marks;

// The paper is printed with squares, ruled between them, and still creased where it was folded. The
// result multiplies its colour. `pixel` is the width of a pixel in cells.
float paper_shade(vec2 point, vec2 pixel) {
    vec2 wave = abs(fract(0.5 * point + 0.25) - 0.5) - 0.25;
    vec2 sides = clamp(wave / (0.5 * pixel + 0.012), -1.0, 1.0);
    float squares = sides.x * sides.y;
    // A crease is a shaded line beside a lit one.
    vec2 past = 8.0 * fract(0.125 * point + 0.5) - 4.0;
    vec2 crease = clamp(past / pixel, -1.0, 1.0) * max(1.0 - 4.0 * abs(past), 0.0);
    float detail = 0.03 * squares - 0.07 * (1.0 - abs(squares)) + 0.07 * (crease.x + crease.y);
    return 0.975 + detail * max(1.0 - 2.0 * max(pixel.x, pixel.y), 0.0);
}
#endif
