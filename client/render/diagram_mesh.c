#include "render/diagram_mesh.h"

static MeshVertex vertex_of(vec2s share, const void *diagram) {
    int column = (int)lrintf(share.x * DIAGRAM_COLUMNS);
    int row = (int)lrintf(share.y * DIAGRAM_ROWS);
    return (MeshVertex){.position = ((const FoldDiagram *)diagram)->points[row][column],
                        .normal = fold_diagram_normal(diagram, row, column),
                        .texture = share};
}

Mesh fold_diagram_mesh(Gpu *gpu, const FoldDiagram *diagram) {
    return mesh_grid(gpu, DIAGRAM_COLUMNS, DIAGRAM_ROWS, vertex_of, diagram);
}
