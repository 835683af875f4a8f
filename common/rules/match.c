#include "rules/match.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/cutting.h"
#include "rules/tick.h"

#include <stdlib.h>
#include <string.h>

void match_init(Match *match, const Space *space, int seats) {
    bool quest = space->map.kind == MAP_QUEST;
    if (quest) {
        seats = QUEST_MOST_SNAKES;
    }
    *match = (Match){.players = alloc_zeroed((size_t)seats, sizeof(Player))};
    world_init(&match->world, space, seats);
    if (quest) {
        quest_init(&match->quest, &match->world);
        match->mode = MODE_QUEST;
        match->playing = !match->quest.board.won;
    }
}

void match_set_mode(Match *match, Mode mode, MatchOptions options) {
    match->mode = mode;
    match->options = options;
    match->world.rules = (WorldRules){.cuts = options.cutting,
                                      .carries_folds = options.cutting,
                                      .keeps_tails = MODE_RULES[mode]->keeps_tails};
    if (MODE_RULES[mode]->has_land) {
        world_add_land(&match->world);
    }
}

void match_free(Match *match) {
    world_free(&match->world);
    quest_free(&match->quest);
    free(match->players);
    *match = (Match){0};
}

static void leave_food(World *world, Cell cell) {
    if (!world->rules.keeps_tails && world_cell_is_free(world, cell) &&
        !tile_is_trigger(world->space->map.tiles[cell])) {
        world_add_food(world, cell);
    }
}

// Only every second cell becomes food, so that a long snake is a prize without carpeting the arena.
static void leave_remains(World *world, int id) {
    const Snake *snake = &world->snakes[id];
    for (int number = snake->head_number; number >= snake_tail_number(snake); number -= 2) {
        leave_food(world, snake_segment(snake, number).cell);
    }
}

static void take_off_board(World *world, int id) {
    world_remove_snake(world, id);
    if (world->land) {
        land_clear_seat(world, id);
    }
}

static void clear_board(World *world) {
    for (int id = 0; id < world->snake_capacity; id++) {
        take_off_board(world, id);
    }
    while (world->food_count > 0) {
        world_remove_food(world, world->food[0]);
    }
    world_stop_shrinking(world);
    world->first_step = 0;
}

void match_start_heat(Match *match) {
    World *world = &match->world;
    world->first_step = (world->tick + 1 + COUNTDOWN_TICKS) / TICKS_PER_STEP * TICKS_PER_STEP;
    if (!world->rules.keeps_tails) {
        return;
    }
    Tick first_step = world->first_step - TICKS_PER_SECOND;
    clear_board(world);
    world->first_step = first_step;
    // Each heat starts on the map's own surface.
    if (world->fold.to != world->space->map.topology) {
        world_start_fold(world, world->space->map.topology, world->tick + 1, SNAKE_NONE);
    }
}

static void change_phase(Match *match, bool playing, int ticks) {
    World *world = &match->world;
    clear_board(world);
    match->playing = playing;
    match->phase_ends = world->tick + 1 + ticks;
    if (!playing) {
        return;
    }
    for (int id = 0; id < world->snake_capacity; id++) {
        match->players[id].tally = (Tally){0};
    }
    memset(match->team_scores, 0, sizeof match->team_scores);
    if (!world->rules.keeps_tails) {
        world_serve_map_food(world);
    }
    match->round++;
    if (match_rules(match)->start) {
        match_rules(match)->start(match);
    }
}

static bool is_free_cell(const World *world, Cell cell) {
    return cell >= 0 && cell < map_cell_count(&world->space->map) &&
           world_cell_is_free(world, cell);
}

static bool spawn(Match *match, const Event *event) {
    World *world = &match->world;
    if (world->snakes[event->snake].alive || !is_free_cell(world, event->spawn.cell)) {
        return false;
    }
    Side heading = event->spawn.heading;
    Segment coil = {.cell = event->spawn.cell,
                    .entered_by = (uint8_t)side_opposite(heading),
                    .left_by = (uint8_t)heading};
    world_remove_food(world, coil.cell);
    world_place_snake(world, event->snake, coil, 0, max_int(2, world->space->map.start_length) - 1);
    if (world->land) {
        land_give(world, coil.cell, event->snake);
    }
    Tally *tally = &match->players[event->snake].tally;
    if (match_rules(match)->one_life) {
        if (!world->rules.keeps_tails) {
            *tally = (Tally){0};
        }
        tally->lasted = 1;
    }
    return true;
}

static void leave(Match *match, int seat) {
    World *world = &match->world;
    if (world->snakes[seat].alive && !match_rules(match)->goes_by_moves) {
        take_off_board(world, seat);
        leave_remains(world, seat);
    }
    if (world->fold_maker == seat) {
        world->fold_maker = SNAKE_NONE;
    }
    world->teams[seat] = 0;
    match->players[seat] = (Player){0};
}

static bool give_fold(World *world, Snake *snake, Topology to) {
    if (!snake->alive || !world->rules.keeps_tails || to == world->fold.to ||
        !map_fits(&world->space->map, to)) {
        return false;
    }
    snake->held = (HeldFold){.present = true, .to = to};
    return true;
}

static bool apply_player_event(Match *match, const Event *event) {
    Player *player = &match->players[event->snake];
    Snake *snake = &match->world.snakes[event->snake];
    if (player->present == (event->type == EVENT_JOIN)) {
        return false;
    }
    switch (event->type) {
    case EVENT_JOIN:
        *player =
            (Player){.present = true, .profile = event->join.profile, .tally = event->join.tally};
        return true;
    case EVENT_LEAVE:
        leave(match, event->snake);
        return true;
    case EVENT_FIRE:
        return cutting_fire(&match->world, event->snake);
    case EVENT_GIVE_FOLD:
        return give_fold(&match->world, snake, event->fold);
    case EVENT_TEAM:
        if (snake->alive || event->team < 1 || event->team > match->options.teams) {
            return false;
        }
        match->world.teams[event->snake] = (uint8_t)event->team;
        return true;
    case EVENT_PROFILE:
        player->profile = event->profile;
        return true;
    case EVENT_SKIN:
        player->profile.skin = event->skin;
        return true;
    case EVENT_SPAWN:
        return spawn(match, event);
    case EVENT_TURN:
        snake->turn = event->turn;
        return snake->alive;
    default:
        snake->boosting = event->boost;
        return snake->alive;
    }
}

static bool can_fold_to(const World *world, Topology to) {
    Tick earliest = world->fold.started + FOLD_TICKS;
    // The last fold must first have made its cuts and claims.
    if (world->rules.cuts || world->land) {
        earliest++;
    }
    return to != world->fold.to && world->tick >= earliest && map_fits(&world->space->map, to);
}

static bool apply_arena_event(Match *match, const Event *event) {
    World *world = &match->world;
    const Map *map = &world->space->map;
    switch (event->type) {
    case EVENT_ROUND_START:
    case EVENT_ROUND_END:
        change_phase(match, event->type == EVENT_ROUND_START, event->ticks);
        return true;
    case EVENT_FOOD:
        if (!is_free_cell(world, event->food.cell) ||
            (event->food.kind != ITEM_FOOD && !match->options.handed_fruit)) {
            return false;
        }
        world_add_item(world, event->food.cell, event->food.kind);
        return true;
    case EVENT_FOLD:
        if (!can_fold_to(world, event->fold)) {
            return false;
        }
        world_start_fold(world, event->fold, world->tick + 1, SNAKE_NONE);
        return true;
    case EVENT_HEAT:
        if (!world->rules.keeps_tails) {
            return false;
        }
        match_start_heat(match);
        return true;
    case EVENT_SHRINK:
        if (world->zone.stages || event->shrink.centre >= map_cell_count(map)) {
            return false;
        }
        world_start_shrinking(world, (ShrinkingZone){.centre = event->shrink.centre,
                                                     .topology = world->fold.to,
                                                     .started = world->tick,
                                                     .ticks = event->shrink.ticks});
        return true;
    default:
        return false;
    }
}

static bool apply_quest_event(Match *match, const Event *event) {
    if (event->type == EVENT_REFUSED_MOVE) {
        return quest_note_refusal(&match->quest, &match->world, event->move);
    }
    if (event->type == EVENT_REWIND) {
        quest_rewind(&match->quest, &match->world, event->rewind);
    } else if (event->type == EVENT_UNDO_MOVES) {
        quest_undo(&match->quest, &match->world, event->moves_undone);
    } else if (event->type != EVENT_MOVE ||
               !quest_move(&match->quest, &match->world, event->move)) {
        return false;
    }
    match->playing = !match->quest.board.won;
    return true;
}

bool match_apply_event(Match *match, const Event *event) {
    bool goes_by_moves = match_rules(match)->goes_by_moves;
    if (!event_is_about_a_seat(event->type)) {
        return goes_by_moves ? apply_quest_event(match, event) : apply_arena_event(match, event);
    }
    if (event->snake < 0 || event->snake >= match->world.snake_capacity) {
        return false;
    }
    bool steers =
        event->type == EVENT_SPAWN || event->type == EVENT_TURN || event->type == EVENT_BOOST;
    if (goes_by_moves && steers) {
        return false;
    }
    return apply_player_event(match, event);
}

int match_snake_of_seat(const Match *match, int seat) {
    return seat % match->quest.board.snake_count;
}

bool match_lets_steer(const Match *match, int seat, int snake) {
    return snake < match->quest.board.snake_count &&
           (snake == match_snake_of_seat(match, seat) || !match->players[snake].present);
}

int match_food_points(int length) {
    return min_int(1 + length / LENGTH_PER_FOOD_POINT, MOST_FOOD_POINTS);
}

static void count_up(int *count, int by) {
    *count = min_int(*count + by, MOST_TALLY);
}

void match_add_score(Match *match, int seat, int points) {
    count_up(&match->players[seat].tally.score, points);
    int team = match->world.teams[seat];
    if (team) {
        count_up(&match->team_scores[team], points);
    }
}

int match_side_score(const Match *match, int seat) {
    int team = match->world.teams[seat];
    return team ? match->team_scores[team] : match->players[seat].tally.score;
}

Headcount match_headcount(const Match *match) {
    Headcount count = {0};
    bool counted[MOST_TEAMS + 1] = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        const Player *player = &match->players[seat];
        if (player->present) {
            count.present++;
            if (!player->profile.bot) {
                count.people_present++;
            }
        }
        if (!match->world.snakes[seat].alive) {
            continue;
        }
        if (!player->profile.bot) {
            count.people_alive++;
        }
        int team = match->world.teams[seat];
        if (!team || !counted[team]) {
            count.sides_alive++;
        }
        counted[team] = true;
    }
    return count;
}

// In trails a cut opens space, and that is all the reward that it needs.
bool match_rewards_cut(const Match *match, const Cut *cut) {
    const World *world = &match->world;
    return world->fold_maker != SNAKE_NONE && !world->rules.keeps_tails &&
           !world_are_allies(world, world->fold_maker, cut->snake);
}

int match_capture_points(const Match *match, const Capture *capture) {
    return capture->kind == CAPTURE_BY_FOLD && capture->snake == match->world.fold_maker
               ? capture->cells
               : 0;
}

static void count_cut(Match *match, const Cut *cut) {
    World *world = &match->world;
    for (int i = 0; i < cut->cells; i++) {
        leave_food(world, snake_segment(&world->snakes[cut->snake], cut->first_number + i).cell);
    }
    if (match_rewards_cut(match, cut)) {
        match_add_score(match, world->fold_maker, POINTS_PER_CUT_CELL * cut->cells);
    }
}

static void count_step(Match *match, const Step *step) {
    Tally *tally = &match->players[step->snake].tally;
    if (match_rules(match)->one_life) {
        Tick lasted = match->world.tick - match->world.first_step + 2;
        tally->lasted = (int)(lasted < MOST_TALLY ? lasted : MOST_TALLY);
    }
    if (step->death == DEATH_NONE) {
        tally->longest = max_int(tally->longest, snake_length(&match->world.snakes[step->snake]));
        return;
    }
    count_up(&tally->deaths, 1);
    leave_remains(&match->world, step->snake);
    if (step->killer != SNAKE_NONE) {
        count_up(&match->players[step->killer].tally.kills, 1);
    }
}

void match_play_tick(Match *match) {
    if (match_rules(match)->goes_by_moves) {
        match->world.tick++;
        return;
    }
    tick_play(&match->world);
    for (int i = 0; i < match->world.step_count; i++) {
        count_step(match, &match->world.steps[i]);
        match_rules(match)->score(match, &match->world.steps[i]);
    }
    for (int i = 0; i < match->world.cut_count; i++) {
        count_cut(match, &match->world.cuts[i]);
    }
    if (match_rules(match)->score_tick) {
        match_rules(match)->score_tick(match);
    }
}

bool match_apply_frame(Match *match, const Frame *frame) {
    for (int i = 0; i < frame->count; i++) {
        if (!match_apply_event(match, &frame->events[i])) {
            return false;
        }
    }
    match_play_tick(match);
    return match_hash(match) == frame->hash;
}

uint32_t match_hash(const Match *match) {
    uint64_t hash = world_hash(&match->world);
    hash = mix64(hash ^ ((uint64_t)match->phase_ends << 1 | match->playing));
    for (int id = 0; id < match->world.snake_capacity; id++) {
        const Player *player = &match->players[id];
        if (player->present) {
            hash += mix64((uint64_t)id | (uint64_t)player->tally.score << 12 |
                          (uint64_t)match->world.teams[id] << 50 | 1ULL << 60);
        }
    }
    if (match_rules(match)->goes_by_moves) {
        hash += quest_hash(&match->quest);
    }
    return (uint32_t)hash;
}

int match_compare_tallies(Mode mode, const Tally *first, const Tally *second) {
    const ModeRules *rules = MODE_RULES[mode];
    int lead = rules->rank ? rules->rank(second) - rules->rank(first) : 0;
    if (lead != 0) {
        return lead;
    }
    if (first->score != second->score) {
        return second->score - first->score;
    }
    return first->deaths - second->deaths;
}

Tally match_side_tally(const Match *match, int seat) {
    Tally best = match->players[seat].tally;
    if (!match->world.teams[seat]) {
        return best;
    }
    Tally side = {.score = match_side_score(match, seat)};
    const ModeRules *rules = match_rules(match);
    if (!rules->rank) {
        return side;
    }
    for (int other = 0; other < match->world.snake_capacity; other++) {
        const Tally *tally = &match->players[other].tally;
        if (world_are_allies(&match->world, seat, other) &&
            rules->rank(tally) > rules->rank(&best)) {
            best = *tally;
        }
    }
    side.deaths = best.deaths ? 1 : 0;
    side.lasted = best.lasted;
    return side;
}

typedef struct {
    const Match *match;
    int seat;
    Tally side;
} Standing;

static int compare_standings(const void *first, const void *second) {
    const Standing *a = first;
    const Standing *b = second;
    const Match *match = a->match;
    int order = match_compare_tallies(match->mode, &a->side, &b->side);
    if (order == 0) {
        order = match->world.teams[a->seat] - match->world.teams[b->seat];
    }
    if (order == 0) {
        order = match_compare_tallies(match->mode, &match->players[a->seat].tally,
                                      &match->players[b->seat].tally);
    }
    return order ? order : a->seat - b->seat;
}

int match_standings(const Match *match, int *ids) {
    Standing *standings = alloc_zeroed((size_t)match->world.snake_capacity, sizeof *standings);
    int count = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present) {
            standings[count++] =
                (Standing){.match = match, .seat = seat, .side = match_side_tally(match, seat)};
        }
    }
    qsort(standings, (size_t)count, sizeof *standings, compare_standings);
    for (int i = 0; i < count; i++) {
        ids[i] = standings[i].seat;
    }
    free(standings);
    return count;
}
