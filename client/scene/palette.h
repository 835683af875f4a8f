// Every colour in the game. docs/art.md says how they are chosen.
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
// This is the other side of the paper that the logo is folded from. It is never used for text.
extern const vec4s PAPER_BACK;

// The rest are in linear RGB. Each surface has a palette of its own.
typedef struct {
    // These are the two sides of the paper. A mirrored player sees the back.
    vec3s front;
    vec3s back;
    // Each side deepens to a second colour away from the light, and every other tile leans to it.
    vec3s front_tint;
    vec3s back_tint;
    // This is 1 where the paper is pressed into tiles, less under land, and 0 on a quest's board.
    float relief;

    // This multiplies what the light does not reach.
    vec3s shade;
    // What is far off fades into the haze.
    vec3s haze;
    // The sky runs from one to the other, up the picture.
    vec3s low_sky;
    vec3s sky;
    // This is the last of the sun, on the horizon, the clouds and the world's rim.
    vec3s glow;
    vec3s accent;
} Palette;

// `blend` runs from 0 for the first surface's palette to 1 for the second's. Under land the
// paper is all but white, so that colour means an owner. An arena without land has the richest.
Palette palette_between(Topology from, Topology to, float blend, const World *world);

// On a board a wall only refuses a move, whatever the map says of its edges.
static inline bool edges_look_deadly(const Map *map) {
    return map->edges == EDGES_DEADLY && map->kind == MAP_ARENA;
}

// These are for a flat board, as the screen shows them. The floor is chequered.
typedef struct {
    vec4s table;
    vec4s floors[2];
    vec4s gap;
    vec4s wall;
    vec4s wall_top;
    vec4s tab;
} BoardColours;

BoardColours board_colours(Palette palette);
// This is as the screen shows it.
vec4s shadow_colour(Palette palette);

typedef enum {
    COLOUR_PAPER,
    COLOUR_WHITE,
    // Only snakes are outlined in it.
    COLOUR_OUTLINE,
    // It marks what kills or cuts, and nothing else.
    COLOUR_DANGER,
    COLOUR_MOUTH,
    COLOUR_SHADOW,
    COLOUR_WALL,
    COLOUR_STONE,
    COLOUR_GLASS,
    COLOUR_POND,
    // The pebbles round a pond run from a wall's colour to this.
    COLOUR_PEBBLE,
    COLOUR_LEAF,
    // Land that nobody owns has this tint, since white would glare.
    COLOUR_UNCLAIMED,
    COLOUR_SUNLIGHT,
    COLOUR_FOOD_GLOW,
    COLOUR_DOOR,
    COLOUR_CRATE,
    COLOUR_GOAL,
    COLOUR_CHECKPOINT,
} NamedColour;

vec3s named_colour(NamedColour name);
vec3s surface_colour(Topology topology);
vec3s seam_colour(Side side);
vec3s portal_colour(int portal);
vec3s item_colour(ItemKind kind);
vec3s snake_colour(int colour);
// Teams count from 1.
vec3s team_colour(int team);
// A player in a team has a shade of the team's colour.
vec3s player_colour(const Match *match, int seat);
// A team is named by its colour.
const char *team_or_player_name(const Match *match, int seat);
// Returns the colour that a snake paints with, at full strength.
vec3s land_ink(vec3s owner);
// Returns the wash that an owner's colour leaves on the paper. All washes of one strength are
// equally light.
vec3s land_colour(vec3s owner, bool strong);
// The retro view has four colours, from the lightest to the darkest.
vec3s retro_colour(int index);

// These convert from 0xRRGGBB as a screen shows it, and back. The shaders use the same gamma of 2.
vec3s colour_from_screen(unsigned rgb);
vec4s colour_for_screen(vec3s colour, float alpha);
// These are as WCAG 2 defines them. The luminance is of a colour as the screen shows it.
float relative_luminance(vec3s shown);
float contrast_ratio(float luminance, float other_luminance);
