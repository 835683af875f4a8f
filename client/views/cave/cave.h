// The rock round the player, built on a thread of its own as they move.
#pragma once

#include "cave/marching_cubes.h"
#include "panes/unfolding.h"
#include "scene/scene.h"

enum {
    CAVE_HEIGHT = 16,
    CHUNK_CELLS = 8,
    CHUNKS_ACROSS = MAP_LARGEST_SIDE_WITH_FIELD / CHUNK_CELLS,
    MOST_CHUNKS = CHUNKS_ACROSS * CHUNKS_ACROSS
};

typedef struct {
    bool built;
    int first_index;
    int index_count;
} Chunk;

// The map in square chunks, in rows of CHUNKS_ACROSS.
typedef struct {
    RockMesh mesh;
    Chunk chunks[MOST_CHUNKS];
} CaveMesh;

typedef struct Cave Cave;

// Borrows the inside map, whose map has a field.
Cave *cave_create(const InsideMap *inside_map);
void cave_destroy(Cave *cave);

const Rock *cave_rock(const Cave *cave);

// Never waits. Returns a mesh that has just been finished, good until the next call, or NULL.
const CaveMesh *cave_update(Cave *cave, const Scene *scene, float sight);

static inline vec2s chunk_centre(int chunk) {
    div_t place = div(chunk, CHUNKS_ACROSS);
    return scale2(v2((float)place.rem + 0.5f, (float)place.quot + 0.5f), CHUNK_CELLS);
}

static inline bool sector_shows_chunk(const Unfolding *unfolding, const Sector *sector, int chunk) {
    return sector_touches(unfolding, sector, chunk_centre(chunk), 0.499f * CHUNK_CELLS);
}
