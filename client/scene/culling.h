// Which parts of the map are worth drawing. The map is cut into equal districts. Those out of the
// picture are skipped, and on a large map the far ones get a coarse floor with nothing on it.
#pragma once

#include "scene/scene.h"

typedef struct {
    // This ball in space holds the district.
    vec3s centre;
    float radius;
    bool in_view;
    bool near;
} District;

typedef struct {
    int index;
    float depth;
} DistrictInView;

// Owns its memory.
typedef struct {
    int columns;
    int rows;
    // The size is in cells, and is not always whole.
    vec2s district_size;
    bool is_large;
    District *districts;
    // The districts in view are listed nearest first, so that what they hide is never shaded.
    DistrictInView *order;
    int order_count;
    // These are kept from the last update, for a closer look at one point of a large map.
    bool checks_points;
    Shape shape;
    vec4s planes[6];
} Culling;

void culling_init(Culling *culling, const Map *map);
void culling_free(Culling *culling);
// In the views from inside, everything counts as near and in view.
void culling_update(Culling *culling, const Scene *scene, float aspect);

int culling_district_at(const Culling *culling, vec2s point);
// With `in_view` false, it need only be near.
bool culling_holds_point(const Culling *culling, vec2s point, bool in_view);
bool culling_holds_snake(const Culling *culling, const Scene *scene, int id, bool in_view);
