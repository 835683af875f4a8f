// Walls, glass, the rails along gaps and closed sides, and the gates of portals. All are boxes
// centred on the surface, so they show on both sides of it.
#pragma once

#include "render/mesh.h"
#include "space/space.h"

typedef struct {
    int first;
    int count;
} BlockRange;

typedef struct {
    Mesh box;
    GLuint instances;
    BlockRange solid;
    BlockRange clear;
    // Which sides are closed depends on the topology. All five sets are uploaded once.
    BlockRange fences[TOPOLOGY_COUNT];
} Blocks;

void blocks_init(Blocks *blocks, Gpu *gpu, const Space *space);
void blocks_free(Blocks *blocks);

void blocks_draw_solid(const Blocks *blocks, Gpu *gpu, Shape shape);
// Needs blending.
void blocks_draw_clear(const Blocks *blocks, Gpu *gpu);
