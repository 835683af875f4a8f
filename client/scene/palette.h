// The game's colours, in linear RGB.
#pragma once

#include "scene/geometry.h"

typedef struct {
    vec3s tile_light;
    vec3s tile_dark;
    vec3s sky_dark;
    vec3s sky_light;
    vec3s accent;
} Palette;

// Each surface has its own, and a fold mixes two.
Palette palette_of_shape(Shape shape);
// The first island has the shape's own floor, and the others take those of the other surfaces.
Palette palette_of_island(Shape shape, int island);
vec3s surface_colour(Topology topology);
vec3s snake_colour(int colour);
vec3s portal_colour(int portal);
vec3s food_colour(void);
// For the edge of the map on this side, and the edge that is glued to it.
vec3s seam_colour(Side side);

// From 0xRRGGBB as a screen shows it, and back. The shaders use the same gamma of 2.
vec3s colour_from_screen(unsigned rgb);
vec4s colour_for_screen(vec3s colour, float alpha);
