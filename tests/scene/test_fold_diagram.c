// The small picture of a fold is one sheet that bends, and whose edges meet as the links say.
#include "scene/fold_diagram.h"
#include "support/fixtures.h"

static const float FRAME = 1.0f / 120;

static FoldDiagram diagram_at(Topology from, Topology to, float age) {
    FoldDiagram diagram;
    fold_diagram_bend(&diagram,
                      (DiagramMoment){.from = from, .to = to, .aspect = 1.5f, .age = age});
    return diagram;
}

// Returns the middle of that side of a cell, on a map with a cell for each square of the grid.
static vec3s middle_of_side(const FoldDiagram *diagram, const Map *map, Cell cell, Side side) {
    int row = map_y(map, cell) + (side == SIDE_SOUTH ? 1 : 0);
    int column = map_x(map, cell) + (side == SIDE_EAST ? 1 : 0);
    vec3s end = side_dx(side) ? diagram->points[row + 1][column] : diagram->points[row][column + 1];
    return mix3(diagram->points[row][column], end, 0.5f);
}

static float widest_gap(const FoldDiagram *diagram, Topology topology) {
    Space *space = open_space(topology, DIAGRAM_COLUMNS, DIAGRAM_ROWS, "");
    float widest = 0;
    for (Cell cell = 0; cell < map_cell_count(&space->map); cell++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = space_link(space, topology, cell, side);
            widest = fmaxf(widest,
                           distance3(middle_of_side(diagram, &space->map, cell, side),
                                     middle_of_side(diagram, &space->map, link.cell, link.entry)));
        }
    }
    space_destroy(space);
    return widest;
}

TEST(edges_start_apart_and_end_joined_as_the_links_are) {
    for (int to = TOPOLOGY_SPHERE; to < TOPOLOGY_COUNT; to++) {
        FoldDiagram flat = diagram_at(TOPOLOGY_PLANE, to, 0);
        FoldDiagram closed = diagram_at(TOPOLOGY_PLANE, to, DIAGRAM_CLOSED_SECONDS);
        assert_at_most(1, widest_gap(&flat, to));
        assert_at_most(widest_gap(&closed, to), 0.01);
    }
}

TEST(no_fold_jumps_or_leaves_the_picture) {
    for (int pair = 0; pair < TOPOLOGY_COUNT * TOPOLOGY_COUNT; pair++) {
        Topology from = pair / TOPOLOGY_COUNT;
        Topology to = pair % TOPOLOGY_COUNT;
        if (from == to) {
            continue;
        }
        FoldDiagram before = diagram_at(from, to, 0);
        for (int frame = 1; (float)frame * FRAME < DIAGRAM_SHOWN_SECONDS; frame++) {
            FoldDiagram now = diagram_at(from, to, (float)frame * FRAME);
            for (int row = 0; row <= DIAGRAM_ROWS; row += 4) {
                for (int column = 0; column <= DIAGRAM_COLUMNS; column += 4) {
                    vec3s point = now.points[row][column];
                    assert_at_most(distance3(point, before.points[row][column]), 0.2);
                    assert_at_most(fmaxf(fabsf(point.x), fabsf(point.y)), 1);
                    assert_near(length3(fold_diagram_normal(&now, row, column)), 1, 1e-3);
                }
            }
            before = now;
        }
    }
}

RUN_TESTS(cmocka_unit_test(edges_start_apart_and_end_joined_as_the_links_are),
          cmocka_unit_test(no_fold_jumps_or_leaves_the_picture))
