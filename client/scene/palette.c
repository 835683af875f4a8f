#include "scene/palette.h"

#include "base/alloc.h"

const vec4s PANEL = {{0.992f, 0.976f, 0.941f, 0.96f}};
const vec4s WELL = {{0.937f, 0.906f, 0.843f, 1}};
const vec4s CREASE = {{0.824f, 0.780f, 0.698f, 1}};
const vec4s INK = {{0.141f, 0.129f, 0.22f, 1}};
const vec4s FAINT_INK = {{0.38f, 0.361f, 0.431f, 1}};
const vec4s ALARM = {{0.729f, 0.125f, 0.145f, 1}};
const vec4s GOLD = {{0.553f, 0.345f, 0, 1}};
const vec4s ACCENT = {{0.031f, 0.447f, 0.416f, 1}};

typedef struct {
    unsigned tile_light;
    unsigned tile_dark;
    unsigned sky_dark;
    unsigned sky_light;
    unsigned accent;
} SurfaceColours;

// Floors are darker and duller than any snake, and nothing but food is gold.
static const SurfaceColours SURFACES[TOPOLOGY_COUNT] = {
    [TOPOLOGY_PLANE] = {.tile_light = 0x47866A,
                        .tile_dark = 0x336A58,
                        .sky_dark = 0x060D16,
                        .sky_light = 0x1E4658,
                        .accent = 0x9CF5B8},
    [TOPOLOGY_SPHERE] = {.tile_light = 0x3F78B8,
                         .tile_dark = 0x2B5896,
                         .sky_dark = 0x060818,
                         .sky_light = 0x2C2F6E,
                         .accent = 0x7FD4FF},
    [TOPOLOGY_TORUS] = {.tile_light = 0x9A5478,
                        .tile_dark = 0x743C66,
                        .sky_dark = 0x0E0716,
                        .sky_light = 0x4A2358,
                        .accent = 0xFFA6B8},
    [TOPOLOGY_KLEIN] = {.tile_light = 0x2F8E94,
                        .tile_dark = 0x1F6A7A,
                        .sky_dark = 0x040C14,
                        .sky_light = 0x16405C,
                        .accent = 0x70FFE6},
    [TOPOLOGY_PROJECTIVE] = {.tile_light = 0x7160BC,
                             .tile_dark = 0x524596,
                             .sky_dark = 0x0C0714,
                             .sky_light = 0x56264C,
                             .accent = 0xD0B0FF},
};

static const unsigned SNAKES[COLOUR_COUNT] = {0x7CF03C, 0xFF5A4A, 0x38D0FF, 0xFF8A24,
                                              0xFF62D0, 0xF2F2F2, 0x2CF0B4, 0xB478FF,
                                              0xE0F060, 0x5C8CFF, 0xFFB0A0, 0xE02868};
static const struct {
    const char *name;
    unsigned colour;
} TEAMS[MOST_TEAMS] = {{"Red team", 0xFF5040},
                       {"Blue team", 0x38B8FF},
                       {"Green team", 0x70E838},
                       {"Violet team", 0xD070FF}};
static const unsigned PORTALS[] = {0x30E0FF, 0xFF7A30, 0xFF50E0, 0x90FF50, 0x9A80FF, 0xFFFFFF};
static const unsigned SEAMS[SIDE_COUNT] = {0x5CD6FF, 0xFF9E5C, 0xA6F06A, 0xF58CFF};

vec3s colour_from_screen(unsigned rgb) {
    vec3s colour = v3((float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255));
    return scale3(glms_vec3_mul(colour, colour), 1.0f / (255 * 255));
}

vec4s colour_for_screen(vec3s colour, float alpha) {
    return glms_vec4(glms_vec3_sqrt(colour), alpha);
}

static vec3s mix_colours(unsigned from, unsigned to, float blend, int grey) {
    vec3s colour = mix3(colour_from_screen(from), colour_from_screen(to), blend);
    return mix3(colour, glms_vec3_broadcast(dot3(colour, v3(0.3f, 0.6f, 0.1f))), (float)grey / 100);
}

Palette palette_of_shape(Shape shape, const World *world) {
    int grey = world->space->map.grey;
    int floor_grey = world->land ? 88 : grey;
    float floor_light = world->land ? 0.6f : 1;
    const SurfaceColours *from = &SURFACES[shape.from];
    const SurfaceColours *to = &SURFACES[shape.to];
    return (Palette){
        .tile_light = scale3(mix_colours(from->tile_light, to->tile_light, shape.blend, floor_grey),
                             floor_light),
        .tile_dark = scale3(mix_colours(from->tile_dark, to->tile_dark, shape.blend, floor_grey),
                            floor_light),
        .sky_dark = mix_colours(from->sky_dark, to->sky_dark, shape.blend, grey),
        .sky_light = mix_colours(from->sky_light, to->sky_light, shape.blend, grey),
        .accent = mix_colours(from->accent, to->accent, shape.blend, grey),
    };
}

Palette palette_of_island(Shape shape, const World *world, int island) {
    shape.from = (shape.from + island + TOPOLOGY_COUNT - 1) % TOPOLOGY_COUNT;
    shape.to = (shape.to + island + TOPOLOGY_COUNT - 1) % TOPOLOGY_COUNT;
    return palette_of_shape(shape, world);
}

vec3s surface_colour(Topology topology) {
    return colour_from_screen(SURFACES[topology].accent);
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
    return team ? TEAMS[team - 1].name : match->players[seat].profile.name;
}

vec3s portal_colour(int portal) {
    return colour_from_screen(PORTALS[portal % COUNT_OF(PORTALS)]);
}

vec3s goal_colour(void) {
    return colour_from_screen(0x38F060);
}

vec3s checkpoint_colour(void) {
    return colour_from_screen(0x58C8FF);
}

vec3s crate_colour(void) {
    return colour_from_screen(0xF09838);
}

static Cell cell_on_side(const Map *map, Side side, int along) {
    if (side_dx(side)) {
        return map_cell(map, side == SIDE_EAST ? map->width - 1 : 0, along);
    }
    return map_cell(map, along, side == SIDE_SOUTH ? map->height - 1 : 0);
}

bool seam_changes(const Map *map, Topology from, Topology to, Side side) {
    Link before = space_gluing(map, from, cell_on_side(map, side, 0), side);
    Link after = space_gluing(map, to, cell_on_side(map, side, 0), side);
    return before.cell != CELL_NONE && (before.cell != after.cell || before.entry != after.entry);
}

// Of two glued halves, the one that comes first chooses the colour and points east or south.
Seam seam_on(const Map *map, Topology topology, Side side, int half) {
    int along = half * ((side_dx(side) ? map->height : map->width) - 1);
    Cell cell = cell_on_side(map, side, along);
    Link link = space_gluing(map, topology, cell, side);
    if (link.cell == CELL_NONE || (!side_dx(side) && map_is_a_band(map))) {
        return (Seam){.open = false};
    }
    bool comes_first = side < link.entry || (side == link.entry && half == 0);
    int far_along = side_dx(link.entry) ? map_y(map, link.cell) : map_x(map, link.cell);
    bool points_back = far_along != along && !comes_first;
    return (Seam){
        .open = true,
        .mirrored = link.mirrored,
        .colour = colour_from_screen(SEAMS[comes_first ? side : link.entry]),
        .arrow = scale2(side_dx(side) ? v2(0, 1) : v2(1, 0), points_back ? -1 : 1),
    };
}

// Returns 0 at each whole number, rising to 1 between them.
static float zigzag(float value) {
    return 1 - 2 * fabsf(value - floorf(value) - 0.5f);
}

// Returns 1 below the edge and 0 above it.
static float under(float value, float edge) {
    return 1 - glm_smoothstep(edge - 0.04f, edge + 0.04f, value);
}

static float plain_marking(int pattern, float along, float across) {
    float diamond = zigzag(2 * along) + 3.4f * across;
    switch (pattern) {
    case 0:
        return 2 * under(diamond, 0.45f) - under(diamond, 0.8f);
    case 1:
        return -under(zigzag(2 * along), 0.42f);
    case 2:
        return -under(4 * across, 0.4f);
    case 3:
        return -under(hypotf(zigzag(2 * along), 4 * across), 0.62f);
    case 4:
        return 0;
    default:
        return -under(zigzag(along), 0.5f);
    }
}

static float mode_skin_marking(int pattern, float along, float across) {
    float sine = sinf(2 * TAU * along);
    switch (pattern - PLAIN_PATTERNS) {
    case ACHIEVEMENT_LAND_GRAB:
        return 2 * under(fminf(zigzag(3 * along), zigzag(3 * across + 0.5f)), 0.2f) - 0.9f;
    case ACHIEVEMENT_FOLD_CLAIM:
        return 2 * under(fabsf(4 * across - 0.55f), 0.16f) * under(zigzag(4 * along), 0.6f) - 0.8f;
    case ACHIEVEMENT_CUT:
        return 2 * under(5 * across, 1.4f * (2 * along - floorf(2 * along))) - 1;
    case ACHIEVEMENT_TRAILS:
        return 2 * under(4 * across, 0.25f) - 1;
    case ACHIEVEMENT_BOTH_HANDS:
        return 2 * under(zigzag(along), 0.5f) - 1;
    case ACHIEVEMENT_CAPTAIN:
        return sinf(TAU * (4 * along + 3 * across * (sine > 0 ? 1.0f : -1.0f)));
    default:
        return plain_marking(pattern, along, across);
    }
}

float marking_at(int pattern, float along, float across) {
    float disc = hypotf(zigzag(2 * along), 3.4f * across);
    float sine = sinf(2 * TAU * along);
    switch (pattern - PLAIN_PATTERNS) {
    case ACHIEVEMENT_FOLD:
        return 1.6f * (2 * along + across - floorf(2 * along + across)) - 0.9f;
    case ACHIEVEMENT_MIRRORED:
        return 2 * under(zigzag(2 * along - 2 * across), 0.4f) - 1;
    case ACHIEVEMENT_ROUND_THE_WORLD:
        return 2 * under(zigzag(2 * along), 0.16f) - under(zigzag(2 * along), 0.5f);
    case ACHIEVEMENT_MIRRORED_TAIL:
        return 2 * under(zigzag(2 * along) + zigzag(2 * across), 1) - 1;
    case ACHIEVEMENT_ALL_SURFACES:
        return (2 * under(zigzag(3 * along), 0.5f) - 1) *
               (2 * under(zigzag(2.4f * across), 0.5f) - 1);
    case ACHIEVEMENT_PORTALS:
        return 2 * under(fabsf(disc - 0.6f), 0.13f) - under(disc, 0.9f);
    case ACHIEVEMENT_MIRRORED_CATCH:
        return 2 * under(fabsf(4 * across - zigzag(3 * along)), 0.25f) - 1;
    case ACHIEVEMENT_CAVE:
        return 1.3f *
                   under(hypotf(zigzag(5 * along + 0.5f * roundf(5 * across)), zigzag(5 * across)),
                         0.7f) -
               1;
    case ACHIEVEMENT_CURVED:
        return sinf(TAU * (4 * across + 0.22f * sine));
    case ACHIEVEMENT_SURVIVOR:
        return -under(zigzag(5 * along + 2 * across * across + 0.1f * sine), 0.62f - 1.2f * across);
    case ACHIEVEMENT_PAR:
        return 2 * under(sqrtf(zigzag(2 * along)) + sqrtf(3 * across), 1) - 1;
    case ACHIEVEMENT_COMPANY:
        return 2 * under(fabsf(3.6f * across - fabsf(sine)), 0.22f) - 0.9f;
    default:
        return mode_skin_marking(pattern, along, across);
    }
}
