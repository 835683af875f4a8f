// The game's colours, in linear RGB.
#pragma once

#include "rules/achievements.h"
#include "rules/match.h"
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

// Each surface has its own, and a fold mixes two. Under land the floor is grey, so that
// colour means an owner.
Palette palette_of_shape(Shape shape, const World *world);
// The first island has the shape's own floor, and the others take those of the other surfaces.
Palette palette_of_island(Shape shape, const World *world, int island);
vec3s surface_colour(Topology topology);
vec3s snake_colour(int colour);
// Teams count from 1.
vec3s team_colour(int team);
// In a team, a shade of its colour.
vec3s player_colour(const Match *match, int seat);
// Its team, by colour, or else the player.
const char *side_name(const Match *match, int seat);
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
