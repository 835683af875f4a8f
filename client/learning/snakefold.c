#include "snakefold.h"

#include "ai/bot_ai.h"
#include "ai/local_view.h"
#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "rules/referee.h"
#include "system/words.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MAPS = 64, MOST_ARENAS = 16384, MOST_SEATS = 256, MOST_CELLS = 1 << 28, TURNS = 3 };
// These are all the lines of a map of 64x64, and take under 7 MB with the largest view.
enum { MOST_LINES_KEPT = 64 * 64 * SIDE_COUNT };

typedef struct {
    Referee referee;
    LandPlan *plans;
} LearningArena;

struct SnakefoldArenas {
    Space *spaces[MOST_MAPS];
    SightLines lines[MOST_MAPS];
    int space_count;
    Mode mode;
    MatchOptions options;
    BotSkill skill;
    int count;
    int snakes;
    int bots;
    int view;
    int round_seconds;
    LearningArena *arenas;
    Random random;
    BotAi ai;
};

static bool load_maps(SnakefoldArenas *set, const json_t *paths, Error *error) {
    if (json_array_size(paths) == 0 || json_array_size(paths) > MOST_MAPS) {
        return FAIL(error, "'maps' is a list of 1 to %d files", MOST_MAPS);
    }
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        Map map;
        if (!map_load(path ? path : "", &map, NULL, error)) {
            return false;
        }
        Space *space = space_create(&map);
        set->lines[set->space_count] = sight_lines_create(space, set->view, MOST_LINES_KEPT);
        set->spaces[set->space_count++] = space;
        if (space->map.kind != MAP_ARENA || !referee_can_use(space)) {
            return FAIL(error, "%s is not an arena with room for a snake", path);
        }
        if ((int64_t)map_cell_count(&space->map) * set->count > MOST_CELLS) {
            return FAIL(error, "%d arenas of %s would have over %d cells", set->count, path,
                        MOST_CELLS);
        }
    }
    return true;
}

static bool check_range(const char *name, int value, int least, int most, Error *error) {
    if (value < least || value > most) {
        return FAIL(error, "'%s' is from %d to %d, not %d", name, least, most, value);
    }
    return true;
}

static bool check_numbers(const SnakefoldArenas *set, Error *error) {
    if (!check_range("arenas", set->count, 1, MOST_ARENAS, error) ||
        !check_range("snakes", set->snakes, 1, MOST_SEATS, error) ||
        !check_range("bots", set->bots, 0, MOST_SEATS - set->snakes, error) ||
        !check_range("view", set->view, LOCAL_VIEW_LEAST_SIZE, LOCAL_VIEW_MOST_SIZE, error)) {
        return false;
    }
    if (set->view % 2 == 0) {
        return FAIL(error, "'view' is odd, so that the head is in the middle");
    }
    return check_range("round_seconds", set->round_seconds, 1, 86400, error);
}

static bool apply_settings(SnakefoldArenas *set, json_t *settings, Error *error) {
    const char *mode = MODE_NAMES[MODE_ARENA];
    const char *skill = SKILL_NAMES[SKILL_EASY];
    int cutting = 0;
    int fruit = 0;
    json_t *maps = NULL;
    json_error_t fault;
    if (json_unpack_ex(settings, &fault, JSON_STRICT, "{so s?s s?s s?b s?b s?i s?i s?i s?i s?i}",
                       "maps", &maps, "mode", &mode, "bot_skill", &skill, "cutting", &cutting,
                       "handed_fruit", &fruit, "arenas", &set->count, "snakes", &set->snakes,
                       "bots", &set->bots, "view", &set->view, "round_seconds",
                       &set->round_seconds) != 0) {
        return FAIL(error, "%s", fault.text);
    }
    int mode_number = words_find(ROUND_MODE_NAMES, mode);
    if (mode_number < 0) {
        return FAIL(error, "'mode' is one of %s", words_join(ROUND_MODE_NAMES).text);
    }
    int skill_number = words_find(SKILL_NAMES, skill);
    if (skill_number < 0) {
        return FAIL(error, "'bot_skill' is one of %s", words_join(SKILL_NAMES).text);
    }
    set->mode = (Mode)mode_number;
    set->skill = (BotSkill)skill_number;
    set->options = (MatchOptions){.cutting = cutting || MODE_RULES[set->mode]->options.cutting,
                                  .handed_fruit = fruit};
    return check_numbers(set, error) && load_maps(set, maps, error);
}

static bool read_settings(SnakefoldArenas *set, const char *text, Error *error) {
    json_error_t fault;
    json_t *settings = json_loads(text, 0, &fault);
    if (!settings) {
        return FAIL(error, "%s", fault.text);
    }
    bool good = apply_settings(set, settings, error);
    json_decref(settings);
    return good;
}

// Nothing steps in a countdown, so it is played through at once. It ends between two steps.
static void skip_to_next_step(Referee *referee) {
    const World *world = &referee->match.world;
    while (tick_is_ordinary_step(world->tick) || world->tick + 1 < world->first_step) {
        referee_tick(referee, NULL);
    }
}

static void start_round(SnakefoldArenas *set, int number) {
    LearningArena *arena = &set->arenas[number];
    Referee *referee = &arena->referee;
    int seats = set->snakes + set->bots;
    referee_free(referee);
    referee_init(referee, set->spaces[number % set->space_count], seats,
                 set->round_seconds * TICKS_PER_SECOND, random_next(&set->random));
    match_set_mode(&referee->match, set->mode, set->options);
    referee->match.is_solo = seats == 1;
    for (int seat = 0; seat < seats; seat++) {
        referee_join(referee, &(Profile){.bot = true}, (Tally){0});
        referee->spawn_ticks[seat] = 0;
    }
    memset(arena->plans, 0, (size_t)(set->bots + 1) * sizeof *arena->plans);
    skip_to_next_step(referee);
}

static void prefetch_views(const SnakefoldArenas *set, int number) {
    const World *world = &set->arenas[number].referee.match.world;
    for (int seat = 0; seat < set->snakes; seat++) {
        if (world->snakes[seat].alive) {
            local_view_prefetch(&set->lines[number % set->space_count],
                                snake_head(&world->snakes[seat]));
        }
    }
}

static void write_views(SnakefoldArenas *set, int number, uint8_t *views) {
    const World *world = &set->arenas[number].referee.match.world;
    SightLines *lines = &set->lines[number % set->space_count];
    size_t size = (size_t)set->view * set->view;
    for (int seat = 0; seat < set->snakes; seat++) {
        uint8_t *view = views + ((size_t)number * set->snakes + seat) * size;
        if (world->snakes[seat].alive) {
            local_view_fill(lines, world, world->tick + 1, seat, snake_head(&world->snakes[seat]),
                            view);
        } else {
            memset(view, 0, size);
        }
    }
}

static void steer_bots(SnakefoldArenas *set, LearningArena *arena) {
    const World *world = &arena->referee.match.world;
    for (int seat = set->snakes; seat < world->snake_capacity; seat++) {
        if (world_steps_next(world, seat)) {
            Forecast forecast;
            forecast_start(&forecast, world, seat);
            Decision decision =
                bot_ai_decide(&set->ai, &forecast, set->skill, &arena->plans[seat - set->snakes]);
            if (!tick_is_ordinary_step(world->tick + 1)) {
                decision.boost = world->snakes[seat].boosting;
            }
            referee_steer(&arena->referee, seat, decision);
        }
    }
}

// The arrays start at this arena's first snake. It returns whether the round is over.
static bool step_arena(SnakefoldArenas *set, LearningArena *arena, const uint8_t *actions,
                       float *points, uint8_t *died) {
    Referee *referee = &arena->referee;
    const Match *match = &referee->match;
    const int snakes = set->snakes;
    Tally before[MOST_SEATS];
    for (int seat = 0; seat < snakes; seat++) {
        int action = actions[seat];
        before[seat] = match->players[seat].tally;
        referee_steer(referee, seat,
                      (Decision){.turn = (Turn)(action % TURNS),
                                 .boost = action / TURNS & 1,
                                 .fire = action / TURNS & 2});
    }
    for (int tick = 0; tick < TICKS_PER_STEP; tick++) {
        // A learner does not wait to respawn.
        memset(referee->spawn_ticks, 0, (size_t)set->snakes * sizeof(Tick));
        steer_bots(set, arena);
        referee_tick(referee, NULL);
    }
    skip_to_next_step(referee);
    for (int seat = 0; seat < snakes; seat++) {
        const Tally *after = &match->players[seat].tally;
        points[seat] = (float)(after->score - before[seat].score);
        died[seat] = after->deaths > before[seat].deaths;
    }
    // Survival ends only when a snake does, which a map of islands may never force.
    return !match->playing ||
           match->world.tick > 2 * (Tick)(referee->round_ticks + COUNTDOWN_TICKS);
}

void snakefold_step(SnakefoldArenas *set, const uint8_t *actions, uint8_t *views, float *points,
                    uint8_t *died, uint8_t *round_ended) {
    for (int number = 0; number < set->count; number++) {
        size_t first = (size_t)number * set->snakes;
        bool is_over =
            step_arena(set, &set->arenas[number], actions + first, points + first, died + first);
        memset(round_ended + first, is_over, (size_t)set->snakes);
        if (is_over) {
            start_round(set, number);
        }
        // An arena's views are written one arena later, when their lines have come from memory.
        prefetch_views(set, number);
        if (number > 0) {
            write_views(set, number - 1, views);
        }
    }
    write_views(set, set->count - 1, views);
}

void snakefold_reset(SnakefoldArenas *set, uint64_t seed, uint8_t *views) {
    set->random.state = seed;
    set->ai.random.state = mix64(seed);
    for (int number = 0; number < set->count; number++) {
        start_round(set, number);
        write_views(set, number, views);
    }
}

SnakefoldArenas *snakefold_create(const char *settings, char error[SNAKEFOLD_ERROR_CAPACITY]) {
    SnakefoldArenas *set = alloc_zeroed(1, sizeof *set);
    *set = (SnakefoldArenas){.count = 1, .snakes = 1, .view = 11, .round_seconds = 90};
    Error cause;
    if (!read_settings(set, settings, &cause)) {
        snprintf(error, SNAKEFOLD_ERROR_CAPACITY, "%.*s", SNAKEFOLD_ERROR_CAPACITY - 1, cause.text);
        snakefold_destroy(set);
        return NULL;
    }
    set->arenas = alloc_zeroed((size_t)set->count, sizeof *set->arenas);
    for (int number = 0; number < set->count; number++) {
        set->arenas[number].plans = alloc_zeroed((size_t)set->bots + 1, sizeof(LandPlan));
        start_round(set, number);
    }
    return set;
}

void snakefold_destroy(SnakefoldArenas *set) {
    if (set->arenas) {
        for (int number = 0; number < set->count; number++) {
            referee_free(&set->arenas[number].referee);
            free(set->arenas[number].plans);
        }
    }
    for (int i = 0; i < set->space_count; i++) {
        sight_lines_free(&set->lines[i]);
        space_destroy(set->spaces[i]);
    }
    bot_ai_free(&set->ai);

    free(set->arenas);
    free(set);
}
