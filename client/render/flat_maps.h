// Two pictures of the map laid flat, drawn from what is already on the GPU: the marks and
// shadows on the floor, and the minimap.
#pragma once

#include "render/food.h"
#include "render/target.h"
#include "render/tubes.h"

// The scene's land, one texel a cell. Only the rows that change are uploaded.
typedef struct {
    GLuint texture;
    // The texture has the paint's updates up to this one.
    int updates;
} LandTexture;

typedef struct {
    Target marks;
    Target minimap;
    LandTexture land;
    // The minimap is too small to show motion within a tick.
    Tick minimap_tick;
    // On a large map, only what is near is wiped for each picture, and one far district in turn.
    int pictures;
    double drawn_at;
    // Spots are the minimap's signs for portals, triggers and goals.
    GLuint spot_array;
    GLuint spots;
    int spot_count;
} FlatMaps;

void flat_maps_init(FlatMaps *maps, Gpu *gpu, const Scene *scene, int marks_per_cell);
void flat_maps_free(FlatMaps *maps);
// Does nothing if they were drawn less than `least_seconds` ago.
void flat_maps_draw(FlatMaps *maps, Gpu *gpu, const Scene *scene, const Culling *culling,
                    const Tubes *tubes, const Food *food, float least_seconds);
