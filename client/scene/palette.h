// The game's colours, in linear RGB.
#pragma once

#include "rules/achievements.h"
#include "rules/frame.h"
#include "scene/geometry.h"

// The plain patterns go with the colours, and the rest are skins.
enum { PLAIN_PATTERNS = 6, PATTERN_COUNT = PLAIN_PATTERNS + ACHIEVEMENT_COUNT };

typedef struct {
    vec3s tile_light;
    vec3s tile_dark;
    vec3s sky_dark;
    vec3s sky_light;
    vec3s accent;
} Palette;

// Each surface has its own, and a fold mixes two. `grey` is the map's.
Palette palette_of_shape(Shape shape, int grey);
// The first island has the shape's own floor, and the others take those of the other surfaces.
Palette palette_of_island(Shape shape, int grey, int island);
vec3s surface_colour(Topology topology);
vec3s snake_colour(int colour);
vec3s portal_colour(int portal);
vec3s goal_colour(void);
vec3s checkpoint_colour(void);
vec3s crate_colour(void);
int pattern_of(const Profile *profile);
// For the edge of the map on this side, and the edge that is glued to it.
vec3s seam_colour(Side side);

// From 0xRRGGBB as a screen shows it, and back. The shaders use the same gamma of 2.
vec3s colour_from_screen(unsigned rgb);
vec4s colour_for_screen(vec3s colour, float alpha);
