// The floor of every pane, each kept to its own part of the picture by a stencil mask.
#pragma once

#include "panes/pane_block.h"
#include "render/mesh.h"

typedef struct {
    Mesh flat_patch;
    Mesh curved_patch;
} Ground;

void ground_init(Ground *ground, Gpu *gpu);
void ground_free(Ground *ground);
// The stencil buffer is clear.
void ground_draw(const Ground *ground, const PanePass *pass);
