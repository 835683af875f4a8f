// What the floor of every view has in common.
#ifndef VERTEX
// One texel a cell. Red: a gap. Green: the gap is part of a sheet whose edges can be joined.
uniform sampler2D u_cells;
// What is printed on the paper, and the shadows on it. They multiply the paper's own colour.
uniform sampler2D u_marks;

// The paper is ruled into cells, and is still creased where it was folded into triangles.
// `pixel` is the width of a pixel in cells.
float paper_shade(vec2 point, vec2 pixel) {
    vec2 to_line = 0.5 - abs(fract(point) - 0.5);
    vec2 line = max(1.0 - to_line / (0.02 + pixel), 0.0) * max(1.0 - 3.0 * pixel, 0.0);
    vec2 square = fract(0.125 * point) - 0.5;
    float slope = abs(square.x) > abs(square.y) ? 0.6 * sign(square.y) : sign(square.x);
    return 0.98 + 0.022 * slope - 0.075 * max(line.x, line.y);
}
#endif
