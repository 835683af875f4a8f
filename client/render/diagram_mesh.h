// The bent sheet of a fold's inset, or of the editor, as a mesh.
#pragma once

#include "render/mesh.h"
#include "scene/fold_diagram.h"

// Its texture runs over the map, from 0 to 1 each way.
Mesh fold_diagram_mesh(Gpu *gpu, const FoldDiagram *diagram);
