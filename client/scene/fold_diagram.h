// The whole sheet as it bends from one surface into another, for a small picture beside the game.
//
// The player's own view is magnified, and must keep still enough to steer by. This one is free to
// show each surface as people know it, so its Klein bottle is a bottle.
#pragma once

#include "scene/geometry.h"

enum { DIAGRAM_COLUMNS = 48, DIAGRAM_ROWS = 32 };

typedef struct {
    Topology from;
    Topology to;
    // This is the map's width over its height.
    float aspect;
    // These seconds have passed since the fold began.
    float age;
} DiagramMoment;

// The corners of a grid over the map. x is to the right, y is up and z is towards the eye, and the
// picture runs from -1 to 1 each way.
typedef struct {
    vec3s points[DIAGRAM_ROWS + 1][DIAGRAM_COLUMNS + 1];
    // The edges are marked with this surface's seams.
    Topology seams;
} FoldDiagram;

// The sheet has closed after the first of these times, and is shown until the second.
extern const float DIAGRAM_CLOSED_SECONDS;
extern const float DIAGRAM_SHOWN_SECONDS;

void fold_diagram_bend(FoldDiagram *diagram, DiagramMoment moment);
// It points out of the front of the paper.
vec3s fold_diagram_normal(const FoldDiagram *diagram, int row, int column);
