#include "scene/palette.h"

#include "base/alloc.h"
#include "system/translate.h"

const vec4s PANEL = {{0.992f, 0.976f, 0.941f, 0.96f}};
const vec4s WELL = {{0.937f, 0.906f, 0.843f, 1}};
const vec4s CREASE = {{0.824f, 0.780f, 0.698f, 1}};
const vec4s INK = {{0.141f, 0.129f, 0.22f, 1}};
const vec4s FAINT_INK = {{0.38f, 0.361f, 0.431f, 1}};
const vec4s ALARM = {{0.729f, 0.125f, 0.145f, 1}};
const vec4s GOLD = {{0.553f, 0.345f, 0, 1}};
const vec4s ACCENT = {{0.031f, 0.447f, 0.416f, 1}};
const vec4s PAPER_BACK = {{0.973f, 0.588f, 0.376f, 1}};

typedef struct {
    unsigned front;
    unsigned back;
    unsigned back_under_land;
    unsigned shade;
    unsigned haze;
    unsigned low_sky;
    unsigned sky;
    unsigned glow;
    unsigned accent;
} SurfaceColours;

// The columns are in the order of the fields.
static const SurfaceColours SURFACES[TOPOLOGY_COUNT] = {
    [TOPOLOGY_PLANE] = {0xBCE89E, 0xB5D9EE, 0xF4FAEE, 0x96B4DB, 0x5FA8C2, 0x6F82E0, 0x1C3070,
                        0xFFCCCC, 0x2B8C48},
    [TOPOLOGY_SPHERE] = {0xA0D4FC, 0xCBBFF5, 0xEEF5FE, 0x9298DE, 0x6F86E0, 0x6558B8, 0x1B1D5A,
                         0xFFC9B8, 0x2D6FCF},
    [TOPOLOGY_TORUS] = {0xFFC7AD, 0xF7CDA8, 0xFFF3EE, 0xC794C2, 0xC973A0, 0x7A55A8, 0x2A1F5F,
                        0xFFCE9A, 0xDB4548},
    [TOPOLOGY_KLEIN] = {0x9BEBD0, 0xB0CFFC, 0xF0FBFC, 0x85A8DB, 0x4488C7, 0x5A7AD6, 0x122A66,
                        0xFFCCD1, 0x10898F},
    [TOPOLOGY_PROJECTIVE] = {0xDCC6FA, 0xFAC6DE, 0xF8F2FE, 0x9E92DB, 0x7659C7, 0x8A5CC0, 0x28205F,
                             0xFFC2C9, 0x7648D1},
};

typedef struct {
    unsigned front;
    unsigned front_tint;
    unsigned back;
    unsigned back_tint;
} TileColours;

static const TileColours TILES[TOPOLOGY_COUNT] = {
    [TOPOLOGY_PLANE] = {0x7DC7B8, 0x2D94A9, 0x6FACDA, 0x5D8BD3},
    [TOPOLOGY_SPHERE] = {0x6A96E3, 0x344EB8, 0xB195E7, 0x7B78DB},
    [TOPOLOGY_TORUS] = {0xD898AE, 0x9C5BA3, 0xE5A16E, 0xD57C67},
    [TOPOLOGY_KLEIN] = {0x62C7C2, 0x269BC2, 0x9CA6E6, 0x6B6FCB},
    [TOPOLOGY_PROJECTIVE] = {0xAA87E9, 0x7777DF, 0xC48FD2, 0x915DB8},
};

static const unsigned NAMED[] = {
    [COLOUR_PAPER] = 0xFCF7EA,     [COLOUR_WHITE] = 0xFFFFFF, [COLOUR_OUTLINE] = 0x1A1730,
    [COLOUR_DANGER] = 0xD3202B,    [COLOUR_MOUTH] = 0xE8456A, [COLOUR_SHADOW] = 0xA9A3B8,
    [COLOUR_WALL] = 0xFFEBD0,      [COLOUR_GLASS] = 0xD4F8FF, [COLOUR_DOOR] = 0xB85C8A,
    [COLOUR_CRATE] = 0xE39A4C,     [COLOUR_GOAL] = 0x22B356,  [COLOUR_CHECKPOINT] = 0x3D9BE0,
    [COLOUR_POND] = 0x1793E0,      [COLOUR_STONE] = 0xE0D0B2, [COLOUR_FOOD_GLOW] = 0xFFF5A8,
    [COLOUR_PEBBLE] = 0xEDD6B4,    [COLOUR_LEAF] = 0x1F7833,  [COLOUR_SUNLIGHT] = 0xFFF4D2,
    [COLOUR_UNCLAIMED] = 0xF0F3FB,
};

// Nothing but food is gold.
static const unsigned ITEMS[] = {
    [ITEM_FOOD] = 0xFFC414, [ITEM_LEFT_FRUIT] = 0xF279DC, [ITEM_RIGHT_FRUIT] = 0x3FD6BC};
_Static_assert(COUNT_OF(ITEMS) == ITEM_KINDS, "each kind of item needs a colour");

static const unsigned SNAKES[COLOUR_COUNT] = {0x47C92B, 0xEE3526, 0x38ABFF, 0xFF8812,
                                              0xF54BB4, 0xE4E6EE, 0x14CCD6, 0x8F45EE,
                                              0x9CC40C, 0x2655EB, 0xFA9474, 0xBA0F4D};

static const struct {
    const char *name;
    unsigned colour;
} TEAMS[MOST_TEAMS] = {{N_("Red team"), 0xEE3526},
                       {N_("Blue team"), 0x12A8F0},
                       {N_("Green team"), 0x6FD12E},
                       {N_("Violet team"), 0x7530D1}};

static const unsigned PORTALS[] = {0x2BA3C7, 0xE08443, 0xD165B8, 0x73AD42, 0x8473DB, 0x737385};
static const unsigned SEAMS[SIDE_COUNT] = {0x4F93C9, 0xD9904E, 0x6FA85A, 0xB673C2};
static const unsigned RETRO[] = {0xFCF7EA, 0xD5D0DB, 0xDB9A82, 0x242138};

// Any more cream in it would turn blue and violet land grey.
static const unsigned FRONT_UNDER_LAND = 0xFFFCF8;
static const unsigned SLATE = 0x4A58D4;

// These are the lightness of a wash as the screen shows it, where white is 1.
static const float PALE_WASH = 0.785f;
static const float STRONG_WASH = 0.705f;
// With any more of its owner's colour, land would swallow the snake.
static const float MOST_INK = 0.66f;

vec3s colour_from_screen(unsigned rgb) {
    vec3s colour = v3((float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255));
    return scale3(glms_vec3_mul(colour, colour), 1.0f / (255 * 255));
}

vec4s colour_for_screen(vec3s colour, float alpha) {
    return glms_vec4(glms_vec3_sqrt(colour), alpha);
}

static float lightness_of(vec3s colour) {
    return dot3(colour, v3(0.2126f, 0.7152f, 0.0722f));
}

float relative_luminance(vec3s shown) {
    for (int i = 0; i < 3; i++) {
        float value = shown.raw[i];
        shown.raw[i] = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    return lightness_of(shown);
}

float contrast_ratio(float luminance, float other_luminance) {
    return (fmaxf(luminance, other_luminance) + 0.05f) /
           (fminf(luminance, other_luminance) + 0.05f);
}

// A map may ask for some per cent of its colour to be taken out.
static vec3s mix_colours(unsigned from, unsigned to, float blend, const Map *map) {
    vec3s colour = mix3(colour_from_screen(from), colour_from_screen(to), blend);
    return mix3(colour, glms_vec3_broadcast(lightness_of(colour)), (float)map->grey / 100);
}

Palette palette_between(Topology from, Topology to, float blend, const World *world) {
    const Map *map = &world->space->map;
    const SurfaceColours *first = &SURFACES[from];
    const SurfaceColours *second = &SURFACES[to];
    Palette palette = {
        .front = mix_colours(first->front, second->front, blend, map),
        .back = mix_colours(first->back, second->back, blend, map),
        .shade = mix_colours(first->shade, second->shade, blend, map),
        .haze = mix_colours(first->haze, second->haze, blend, map),
        .low_sky = mix_colours(first->low_sky, second->low_sky, blend, map),
        .sky = mix_colours(first->sky, second->sky, blend, map),
        .glow = mix_colours(first->glow, second->glow, blend, map),
        .accent = mix_colours(first->accent, second->accent, blend, map),
    };
    const TileColours *before = &TILES[from];
    const TileColours *after = &TILES[to];
    if (world->land) {
        palette.front = colour_from_screen(FRONT_UNDER_LAND);
        palette.back = mix_colours(first->back_under_land, second->back_under_land, blend, map);
        palette.front_tint = palette.back_tint = mix3(palette.shade, palette.front, 0.4f);
        palette.relief = 0.48f;
    } else if (map->kind == MAP_ARENA) {
        palette.front = mix_colours(before->front, after->front, blend, map);
        palette.back = mix_colours(before->back, after->back, blend, map);
        palette.front_tint = mix_colours(before->front_tint, after->front_tint, blend, map);
        palette.back_tint = mix_colours(before->back_tint, after->back_tint, blend, map);
        palette.relief = 1;
    }
    if (map->kind == MAP_ARENA) {
        // The night is further on than in a quest, so that the paper stands out from the sky.
        palette.haze = mix3(palette.haze, palette.sky, 0.85f);
        palette.low_sky = mix3(palette.low_sky, palette.sky, 0.6f);
        palette.sky = scale3(palette.sky, 0.4f);
        palette.glow = glms_vec3_mul(palette.glow, palette.glow);
    }
    return palette;
}

vec4s shadow_colour(Palette palette) {
    vec4s colour = colour_for_screen(mix3(palette.shade, named_colour(COLOUR_SHADOW), 0.4f), 1);
    // Tiles and land may have a snake's own hue, so on them a deeper shadow parts the two.
    return glms_vec4(mix3(glms_vec3(colour), palette.shade, 0.85f * palette.relief), 1);
}

// The floor is the only light thing, so that where a snake can go reads first.
BoardColours board_colours(Palette palette) {
    vec4s paper = colour_for_screen(named_colour(COLOUR_PAPER), 1);
    vec4s front = colour_for_screen(palette.front, 1);
    vec4s sky = colour_for_screen(palette.sky, 1);
    // A puzzle is looked at for long, so the sky's colours are greyed.
    vec4s table = glms_vec4_lerp(glms_vec4_lerp(colour_for_screen(palette.low_sky, 1), sky, 0.4f),
                                 FAINT_INK, 0.5f);
    vec4s wall = glms_vec4_lerp(sky, INK, 0.7f);
    return (BoardColours){
        .table = table,
        .floors = {glms_vec4_lerp(paper, front, 0.15f), glms_vec4_lerp(paper, front, 0.35f)},
        .gap = glms_vec4_lerp(table, sky, 0.2f),
        .wall = wall,
        .wall_top = glms_vec4_lerp(wall, FAINT_INK, 0.4f),
        .tab = glms_vec4_lerp(table, paper, 0.5f),
    };
}

vec3s named_colour(NamedColour name) {
    return colour_from_screen(NAMED[name]);
}

vec3s surface_colour(Topology topology) {
    return colour_from_screen(SURFACES[topology].accent);
}

vec3s seam_colour(Side side) {
    return colour_from_screen(SEAMS[side]);
}

vec3s portal_colour(int portal) {
    return colour_from_screen(PORTALS[portal % COUNT_OF(PORTALS)]);
}

vec3s item_colour(ItemKind kind) {
    return colour_from_screen(ITEMS[kind]);
}

vec3s snake_colour(int colour) {
    return colour_from_screen(SNAKES[colour]);
}

vec3s team_colour(int team) {
    return colour_from_screen(TEAMS[team - 1].colour);
}

vec3s player_colour(const Match *match, int seat) {
    int team = match->world.teams[seat];
    vec3s own = snake_colour(match->players[seat].profile.colour);
    return team ? mix3(team_colour(team), own, 0.1f) : own;
}

const char *team_or_player_name(const Match *match, int seat) {
    int team = match->world.teams[seat];
    return team ? translated(TEAMS[team - 1].name) : match->players[seat].profile.name;
}

// A grey wash would pass for bare paper in the shade, so a snake with no colour lays an ink that no
// other has.
vec3s land_ink(vec3s owner) {
    bool is_grey = glms_vec3_min(owner) > 0.8f * glms_vec3_max(owner);
    return is_grey ? colour_from_screen(SLATE) : owner;
}

vec3s land_colour(vec3s owner, bool strong) {
    float wanted = strong ? STRONG_WASH : PALE_WASH;
    vec3s ink = glms_vec3_sqrt(land_ink(owner));
    // A light ink is not laid on thick enough to glare, but is dulled instead.
    float share = fminf((1 - wanted) / (1 - lightness_of(ink)), MOST_INK);
    vec3s wash = mix3(v3(1, 1, 1), ink, share);
    wash = scale3(wash, wanted / lightness_of(wash));
    return glms_vec3_mul(wash, wash);
}

vec3s retro_colour(int index) {
    return colour_from_screen(RETRO[index]);
}
