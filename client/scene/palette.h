// The game's colours, in linear RGB, and the markings on seams and on snakes' skins.
#pragma once

#include "rules/achievements.h"
#include "rules/match.h"
#include "rules/pattern.h"
#include "scene/geometry.h"

// The colours of menus and the HUD are as the screen shows them. Text is in one of the inks, on a
// panel. A well is a part of a panel that can be pressed, and a crease divides two parts.
extern const vec4s PANEL;
extern const vec4s WELL;
extern const vec4s CREASE;
extern const vec4s INK;
extern const vec4s FAINT_INK;
extern const vec4s ALARM;
extern const vec4s GOLD;
// The accent marks the focus and the main button.
extern const vec4s ACCENT;

typedef struct {
    vec3s tile_light;
    vec3s tile_dark;
    vec3s sky_dark;
    vec3s sky_light;
    vec3s accent;
} Palette;

// Each surface has its own palette, and a fold mixes two. Under land the floor is grey, so that
// colour means an owner.
Palette palette_of_shape(Shape shape, const World *world);
// The first island has the shape's own floor, and the others take those of the other surfaces.
Palette palette_of_island(Shape shape, const World *world, int island);
vec3s surface_colour(Topology topology);
vec3s snake_colour(int colour);
// Teams count from 1.
vec3s team_colour(int team);
// A player in a team has a shade of the team's colour.
vec3s player_colour(const Match *match, int seat);
// A team is named by its colour.
const char *team_or_player_name(const Match *match, int seat);
vec3s portal_colour(int portal);
vec3s goal_colour(void);
vec3s checkpoint_colour(void);
vec3s crate_colour(void);

// These convert from 0xRRGGBB as a screen shows it, and back. The shaders use the same gamma of 2.
vec3s colour_from_screen(unsigned rgb);
vec4s colour_for_screen(vec3s colour, float alpha);

// How an edge of the map is marked, on the floor and on the minimap alike.
typedef struct {
    // It is false where the edge is closed, and then the rest means nothing.
    bool open;
    bool mirrored;
    // The two halves that are glued together share a colour, and their arrows match up.
    vec3s colour;
    vec2s arrow;
} Seam;

// `half` is 0 for the north or west half of the side, and 1 for the other.
Seam seam_on(const Map *map, Topology topology, Side side, int half);
// Whether it is open on the first surface, and leads elsewhere or nowhere on the second.
bool seam_changes(const Map *map, Topology from, Topology to, Side side);

// Returns a skin's shade, from -1 for a dark marking to 1 for a light one. `along` runs from 0 to 1
// over two cells, and `across` from 0 at the spine to 0.5 at the floor.
float marking_at(int pattern, float along, float across);
