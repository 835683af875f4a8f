// This looks for a good puzzle by simulated annealing: it changes a few tiles, surveys the result,
// and keeps it unless it is much worse. What counts as much shrinks as the search goes on.
#include "tool/commands.h"

#include "ai/spare_parts.h"
#include "ai/survey.h"
#include "base/numbers.h"
#include "mapfile/map_text.h"
#include "system/log.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEARCH_MOST_CELLS = 400, MOST_CHANGES = 3, MOST_MOVES_GIVEN_UP = 6 };

// A survey keeps the moves too, and goes on past the first win.
enum { BYTES_TO_SURVEY_PER_BYTE_TO_SOLVE = 8 };

// Scores are whole numbers, so that a seed gives the same puzzle on every machine.
enum {
    UNPLAYABLE = INT_MIN / 2,
    POINTS_PER_TRAP = 20,
    POINTS_PER_FALSE_START = 30,
    // With few positions a puzzle is a corridor, which anyone can walk down.
    POINTS_PER_DOUBLING_OF_POSITIONS = 10,
    POINTS_PER_PERCENT_LOST = 2,
    COST_PER_MOVE_FROM_PAR = 16,
    COST_PER_SPARE_PART = 80,
    COST_PER_DOUBLING_OF_SOLUTIONS = 12,
    COST_PER_CELL = 3,
    FIRST_TOLERANCE = 70,
};

typedef struct {
    const PuzzleSearch *wanted;
    Random random;
    Map current;
    int current_score;
    int current_par;
    // Its par is 0 until there is a puzzle with no spare part.
    Map best;
    int best_score;
} Annealing;

static bool is_bare(Tile tile) {
    return tile == TILE_FLOOR || tile == TILE_WALL;
}

static Cell twin_of(const Map *map, Cell cell, Symmetry symmetry) {
    if (symmetry == SYMMETRY_TURN) {
        return map_cell_count(map) - 1 - cell;
    }
    if (symmetry == SYMMETRY_MIRROR) {
        return map_cell(map, map->width - 1 - map_x(map, cell), map_y(map, cell));
    }
    return cell;
}

// Gaps and glass stay where the author put them. This returns whether anything changed.
static bool try_a_change(Annealing *annealing, Map *map) {
    Cell cell = random_below(&annealing->random, map_cell_count(map));
    Cell other = random_below(&annealing->random, map_cell_count(map));
    Cell twin = twin_of(map, cell, annealing->wanted->symmetry);
    Tile tile = map->tiles[cell];
    if (is_bare(tile) && is_bare(map->tiles[twin])) {
        map->tiles[cell] = tile == TILE_WALL ? TILE_FLOOR : TILE_WALL;
        map->tiles[twin] = map->tiles[cell];
        return true;
    }
    if (tile_is_solid(tile) || tile_is_solid(map->tiles[other]) || tile == map->tiles[other]) {
        return false;
    }
    map->tiles[cell] = map->tiles[other];
    map->tiles[other] = (uint8_t)tile;
    return true;
}

// Most changes spoil a puzzle or open a short cut, which the solver finds sooner than a survey.
static Survey survey_if_promising(const Annealing *annealing, const Map *map) {
    const PuzzleSearch *wanted = annealing->wanted;
    Map copy = map_copy(map);
    Space *space = space_create(&copy);
    Solution solution = solve_quest(space, wanted->most_bytes / BYTES_TO_SURVEY_PER_BYTE_TO_SOLVE);
    int least_par = min_int(annealing->current_par, wanted->par) - MOST_MOVES_GIVEN_UP;
    Survey survey = {.verdict = GAVE_UP};
    if (solution.verdict == SOLVED && solution.moves.count >= least_par) {
        survey = survey_quest(space, wanted->most_bytes);
    }
    free(solution.moves.items);
    space_destroy(space);
    return survey;
}

static int doublings(int64_t count) {
    int times = 0;
    for (; count > 1; count /= 2) {
        times++;
    }
    return times;
}

// Length counts only up to the par that is wanted, since a long walk is dull.
static int score_of(const Survey *survey, const Map *map, int wanted_par) {
    if (survey->verdict != SOLVED || survey->par == 0) {
        return UNPLAYABLE;
    }
    int missing_moves = max_int(wanted_par - survey->par, 0);
    int extra_moves = max_int(survey->par - wanted_par * 5 / 4, 0);
    int score = POINTS_PER_TRAP * survey->traps + POINTS_PER_FALSE_START * survey->false_starts +
                POINTS_PER_DOUBLING_OF_POSITIONS * doublings(survey->positions);
    score +=
        (int)(POINTS_PER_PERCENT_LOST * INT64_C(100) * survey->lost_positions / survey->positions);
    score -= COST_PER_MOVE_FROM_PAR * (missing_moves + extra_moves);
    score -= COST_PER_DOUBLING_OF_SOLUTIONS * doublings(survey->shortest_solutions);
    return score - COST_PER_CELL * map_floor_count(map);
}

static void replace(Map *map, const Map *with) {
    map_free(map);
    *map = map_copy(with);
}

static void consider(Annealing *annealing, const Map *map, int tolerance) {
    const PuzzleSearch *wanted = annealing->wanted;
    Survey survey = survey_if_promising(annealing, map);
    int least_score = annealing->current_score - random_below(&annealing->random, tolerance + 1);
    int score = score_of(&survey, map, wanted->par);
    if (score == UNPLAYABLE || score < least_score) {
        return;
    }
    SpareParts spare = spare_parts_find(map, survey.par, wanted->most_bytes);
    free(spare.parts);
    score -= COST_PER_SPARE_PART * spare.count;
    if (spare.count == 0 && score > annealing->best_score) {
        replace(&annealing->best, map);
        annealing->best.par = survey.par;
        annealing->best_score = score;
    }
    if (score >= least_score) {
        replace(&annealing->current, map);
        annealing->current_score = score;
        annealing->current_par = survey.par;
    }
}

static void anneal(Annealing *annealing, const Map *start) {
    int tries = annealing->wanted->tries;
    consider(annealing, start, 0);
    for (int tried = 0; tried < tries; tried++) {
        Map map = map_copy(&annealing->current);
        // Small changes seldom make a win possible, so until then each try is far from the start.
        bool can_be_won = annealing->current_score != UNPLAYABLE;
        int most_changes = can_be_won ? MOST_CHANGES : map_cell_count(start) / 2;
        int changes = 1 + random_below(&annealing->random, most_changes);
        for (int attempt = 0; changes > 0 && attempt < SEARCH_MOST_CELLS; attempt++) {
            if (try_a_change(annealing, &map)) {
                changes--;
            }
        }
        consider(annealing, &map, (int)((int64_t)FIRST_TOLERANCE * (tries - tried) / tries));
        map_free(&map);
    }
}

static int search_from(const Map *start, const PuzzleSearch *wanted) {
    Annealing annealing = {.wanted = wanted,
                           .random = {(uint64_t)wanted->seed},
                           .current = map_copy(start),
                           .current_score = UNPLAYABLE,
                           .best_score = UNPLAYABLE};
    anneal(&annealing, start);
    bool found = annealing.best.par > 0;
    if (found) {
        Bytes text = {0};
        map_write(&annealing.best, &text);
        fwrite(text.data, 1, text.size, stdout);
        bytes_free(&text);
    } else {
        log_line("found no puzzle that can be won and has no spare part; raise --tries, or start "
                 "from fewer pieces");
    }
    map_free(&annealing.current);
    map_free(&annealing.best);
    return found ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_search(const char *file, const PuzzleSearch *wanted) {
    Space *space = load_quest(file);
    if (!space) {
        return EXIT_FAILURE;
    }
    int status = EXIT_FAILURE;
    if (map_cell_count(&space->map) > SEARCH_MOST_CELLS) {
        log_line("%s: a search starts from a map of at most %d cells, and this has %d", file,
                 SEARCH_MOST_CELLS, map_cell_count(&space->map));
    } else {
        status = search_from(&space->map, wanted);
    }
    space_destroy(space);
    return status;
}
