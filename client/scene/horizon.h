// Which parts of the map are worth drawing. The map is cut into equal districts. Those out of the
// picture are skipped, and on a large map the far ones get a coarse floor with nothing on it.
#pragma once

#include "scene/scene.h"

typedef struct {
    // A ball in space that holds it.
    vec3s centre;
    float radius;
    float from_eye;
    bool in_view;
    bool near;
} District;

// Owns its memory.
typedef struct {
    int columns;
    int rows;
    // In cells, and not always whole.
    vec2s district_size;
    bool is_large;
    District *districts;
    // Those in view, nearest first, so that what they hide is never shaded.
    int *order;
    int order_count;
    Shape measured;
} Horizon;

void horizon_init(Horizon *horizon, const Map *map);
void horizon_free(Horizon *horizon);
// In the views from inside, everything counts as near and in view.
void horizon_update(Horizon *horizon, const Scene *scene, float aspect);

int horizon_district_at(const Horizon *horizon, vec2s point);
// With `in_view` false, it need only be near.
bool horizon_holds_point(const Horizon *horizon, vec2s point, bool in_view);
bool horizon_holds_snake(const Horizon *horizon, const Scene *scene, int id, bool in_view);
