// What the floor of every view has in common.
#ifndef VERTEX
// One texel a cell. Red: a gap. Green: the gap is part of a sheet whose edges can be joined.
uniform sampler2D u_cells;
// What is printed on the paper, and the shadows on it. They multiply the paper's own colour.
uniform sampler2D u_marks;

// The paper is printed with faint squares, and is still creased where it was folded. A crease has
// a shaded side and a lit one. `pixel` is the width of a pixel in cells.
float paper_shade(vec2 point, vec2 pixel) {
    vec2 wave = abs(fract(0.5 * point + 0.25) - 0.5) - 0.25;
    vec2 squares = clamp(4.0 * wave / pixel, -1.0, 1.0) * max(1.0 - pixel, 0.0);
    vec2 past = 8.0 * fract(0.125 * point);
    vec2 crease = max(1.0 - 0.4 * past, 0.0);
    crease = crease * crease * min(past / pixel, 1.0);
    return 0.975 + 0.025 * squares.x * squares.y - 0.075 * max(crease.x, crease.y);
}
#endif
