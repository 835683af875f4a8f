#include "rules/match.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "rules/tick.h"

#include <stdlib.h>

void match_init(Match *match, const Space *space, int seats) {
    bool quest = space->map.kind == MAP_QUEST;
    seats = quest ? QUEST_MOST_SNAKES : seats;
    *match = (Match){.players = alloc_zeroed((size_t)seats, sizeof(Player))};
    world_init(&match->world, space, seats);
    if (quest) {
        quest_init(&match->quest, &match->world);
        match->mode = MODE_QUEST;
        match->playing = !match->quest.board.won;
    }
}

void match_free(Match *match) {
    world_free(&match->world);
    quest_free(&match->quest);
    free(match->players);
    *match = (Match){0};
}

// Every second cell, so that a long snake is a prize without carpeting the arena.
static void leave_remains(World *world, int id) {
    const Snake *snake = &world->snakes[id];
    for (int number = snake->head_number; number >= snake_tail_number(snake); number -= 2) {
        Cell cell = snake_segment(snake, number).cell;
        if (world_cell_is_free(world, cell) && !tile_is_trigger(world->space->map.tiles[cell])) {
            world_add_food(world, cell);
        }
    }
}

static void change_phase(Match *match, bool playing, int ticks) {
    World *world = &match->world;
    for (int id = 0; id < world->snake_capacity; id++) {
        world_remove_snake(world, id);
        if (playing) {
            match->players[id].tally = (Tally){0};
        }
    }
    while (world->food_count > 0) {
        world_remove_food(world, world->food[0]);
    }
    world_stop_shrinking(world);
    world->first_step = 0;
    match->playing = playing;
    match->phase_ends = world->tick + 1 + ticks;
    if (playing) {
        world_serve_map_food(world);
        match->round++;
        if (match_rules(match)->start) {
            match_rules(match)->start(match);
        }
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
    Segment coil = {event->spawn.cell, (uint8_t)side_opposite(heading), (uint8_t)heading, false};
    world_remove_food(world, coil.cell);
    world_place_snake(world, event->snake, coil, 0, max_int(2, world->space->map.start_length) - 1);
    if (match_rules(match)->one_life) {
        match->players[event->snake].tally = (Tally){.lasted = 1};
    }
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
        *player = (Player){true, event->join.profile, event->join.tally};
        return true;
    case EVENT_LEAVE:
        if (snake->alive && !match_is_quest(match)) {
            world_remove_snake(&match->world, event->snake);
            leave_remains(&match->world, event->snake);
        }
        *player = (Player){0};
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

static bool apply_arena_event(Match *match, const Event *event) {
    World *world = &match->world;
    const Map *map = &world->space->map;
    switch (event->type) {
    case EVENT_ROUND_START:
    case EVENT_ROUND_END:
        change_phase(match, event->type == EVENT_ROUND_START, event->ticks);
        return true;
    case EVENT_FOOD:
        if (!is_free_cell(world, event->food.cell)) {
            return false;
        }
        world_add_item(world, event->food.cell, event->food.kind);
        return true;
    case EVENT_FOLD:
        if (event->fold == world->fold.to || world->tick < world->fold.started + FOLD_TICKS ||
            !map_fits(map, event->fold)) {
            return false;
        }
        world->fold = (Fold){world->fold.to, event->fold, world->tick + 1};
        return true;
    case EVENT_SHRINK:
        if (world->zone.stages || event->shrink.centre >= map_cell_count(map)) {
            return false;
        }
        world_start_shrinking(world, (ShrinkingZone){event->shrink.centre, world->fold.to,
                                                     world->tick, event->shrink.ticks});
        return true;
    default:
        return false;
    }
}

static bool apply_quest_event(Match *match, const Event *event) {
    if (event->type == EVENT_REWIND) {
        quest_rewind(&match->quest, &match->world, event->rewind);
    } else if (event->type != EVENT_MOVE ||
               !quest_move(&match->quest, &match->world, event->move)) {
        return false;
    }
    match->playing = !match->quest.board.won;
    return true;
}

bool match_apply_event(Match *match, const Event *event) {
    bool quest = match_is_quest(match);
    if (!event_is_about_a_seat(event->type)) {
        return (quest ? apply_quest_event : apply_arena_event)(match, event);
    }
    bool steers =
        event->type == EVENT_SPAWN || event->type == EVENT_TURN || event->type == EVENT_BOOST;
    return event->snake >= 0 && event->snake < match->world.snake_capacity && !(quest && steers) &&
           apply_player_event(match, event);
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
    if (match_is_quest(match)) {
        match->world.tick++;
        return;
    }
    tick_play(&match->world);
    for (int i = 0; i < match->world.step_count; i++) {
        count_step(match, &match->world.steps[i]);
        match_rules(match)->score(match, &match->world.steps[i]);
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
            hash += mix64((uint64_t)id | (uint64_t)player->tally.score << 12 | 1ULL << 60);
        }
    }
    return (uint32_t)(hash + (match_is_quest(match) ? quest_hash(&match->quest) : 0));
}

int match_version(const Match *match) {
    return max_int(max_int(match_rules(match)->version, speed_version(match->speed)),
                   map_version(&match->world.space->map));
}

int match_compare_tallies(Mode mode, const Tally *first, const Tally *second) {
    const ModeRules *rules = MODE_RULES[mode];
    int lead = rules->rank ? rules->rank(second) - rules->rank(first) : 0;
    if (lead != 0) {
        return lead;
    }
    return first->score != second->score ? second->score - first->score
                                         : first->deaths - second->deaths;
}

typedef struct {
    const Match *match;
    int seat;
} Standing;

static int compare_standings(const void *first, const void *second) {
    const Standing *a = first;
    const Standing *b = second;
    const Player *players = a->match->players;
    int order =
        match_compare_tallies(a->match->mode, &players[a->seat].tally, &players[b->seat].tally);
    return order ? order : a->seat - b->seat;
}

int match_standings(const Match *match, int *ids) {
    Standing *standings = alloc_zeroed((size_t)match->world.snake_capacity, sizeof *standings);
    int count = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present) {
            standings[count++] = (Standing){match, seat};
        }
    }
    qsort(standings, (size_t)count, sizeof *standings, compare_standings);
    for (int i = 0; i < count; i++) {
        ids[i] = standings[i].seat;
    }
    free(standings);
    return count;
}
