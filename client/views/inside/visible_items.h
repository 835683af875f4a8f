// The boxes and food that one inside frame shows, gathered afresh for each picture and kept by
// sector.
#pragma once

#include "panes/pane_block.h"
#include "render/scene_resources.h"

typedef struct {
    Block block;
    int sector;
    // Remoteness grows with the distance from the camera.
    float remoteness;
} GlassItem;

// Starts as {0}.
typedef struct {
    // The list has the solid boxes by sector, and then the glass from back to front.
    BlockList blocks;
    int block_starts[MOST_SECTORS + 1];
    GlassItem *glass;
    int glass_count;
    int glass_capacity;
    FoodInstance *instances;
    int food_instance_capacity;
    int food_instance_count;
    int food_instance_starts[MOST_SECTORS + 1];
    GLuint block_buffer;
    GLuint food_instance_buffer;
} VisibleItems;

void visible_items_free(VisibleItems *items);
void visible_items_gather(VisibleItems *items, const PanePass *pass);

// Glass needs blending.
void visible_items_draw_solid(const VisibleItems *items, const PanePass *pass,
                              const SceneResources *resources);
void visible_items_draw_glass(const VisibleItems *items, const PanePass *pass,
                              const SceneResources *resources);
