// Two pictures of the map laid flat, drawn from what is already on the GPU: the light and shadow
// that fall on the floor, and the minimap.
#pragma once

#include "render/food.h"
#include "render/gpu.h"
#include "render/target.h"
#include "render/tubes.h"
#include "scene/scene.h"

typedef struct {
    GLuint texture;
    // The last of the paint's updates that it has.
    int updates;
} LandTexture;

// Leaves it bound. It starts as {0}, and does nothing in a match without land.
void land_texture_update(LandTexture *land, Gpu *gpu, const Scene *scene);
void land_texture_free(LandTexture *land);

typedef struct {
    Target glow;
    Target minimap;
    LandTexture land;
    // It is too small to show motion within a tick.
    Tick minimap_tick;
    // On a large map, only what is near is wiped for each picture, and one far district in turn.
    int pictures;
    double drawn_at;
    // The patches of colour under portals and triggers.
    GLuint spot_array;
    GLuint spots;
    int spot_count;
    // They come first. The rest show only in the surface view, since elsewhere a portal is
    // invisible.
    int trigger_spot_count;
} FlatMaps;

void flat_maps_init(FlatMaps *maps, Gpu *gpu, const Scene *scene);
void flat_maps_free(FlatMaps *maps);
// Does nothing if they were drawn less than `least_seconds` ago.
void flat_maps_draw(FlatMaps *maps, Gpu *gpu, const Scene *scene, const Culling *culling,
                    const Tubes *tubes, const Food *food, float least_seconds);
