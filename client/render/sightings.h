// The boxes and food that one vista shows, gathered afresh for each picture and kept by sector.
#pragma once

#include "render/pane_block.h"
#include "render/props.h"

typedef struct {
    Block block;
    int sector;
    // Grows with the distance from the camera.
    float remoteness;
} GlassSighting;

// Starts as {0}.
typedef struct {
    // The solid boxes by sector, and then the glass from back to front.
    BlockList blocks;
    int block_starts[MOST_SECTORS + 1];
    GlassSighting *glass;
    int glass_count;
    int glass_capacity;
    Morsel *morsels;
    int morsel_capacity;
    int morsel_count;
    int morsel_starts[MOST_SECTORS + 1];
    GLuint block_buffer;
    GLuint morsel_buffer;
} Sightings;

void sightings_free(Sightings *sightings);
void sightings_gather(Sightings *sightings, const PanePass *pass, const Props *props);

// Both need clipping, and glass needs blending.
void sightings_draw_solid(const Sightings *sightings, const PanePass *pass, const Props *props);
void sightings_draw_glass(const Sightings *sightings, const PanePass *pass, const Props *props);
