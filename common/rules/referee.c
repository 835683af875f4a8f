#include "rules/referee.h"

#include "base/alloc.h"

#include <assert.h>
#include <libintl.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int players[MOST_TEAMS + 1];
    int people[MOST_TEAMS + 1];
} TeamSizes;

static void count_seat(const Match *match, int seat, TeamSizes *sizes) {
    const Player *player = &match->players[seat];
    if (!player->present) {
        return;
    }
    int team = match->world.teams[seat];
    sizes->players[team]++;
    if (!player->profile.bot) {
        sizes->people[team]++;
    }
}

// People are spread first, and bots then even out the numbers.
static int smallest_team(const Match *match, const TeamSizes *sizes, bool for_bot) {
    const int *first = for_bot ? sizes->players : sizes->people;
    const int *second = for_bot ? sizes->people : sizes->players;
    int best = 1;
    for (int team = 2; team <= match->options.teams; team++) {
        if (first[team] < first[best] ||
            (first[team] == first[best] && second[team] < second[best])) {
            best = team;
        }
    }
    return best;
}

int referee_choose_team(const Referee *referee, bool for_bot) {
    const Match *match = &referee->match;
    if (!match->options.teams) {
        return 0;
    }
    TeamSizes sizes = {0};
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        count_seat(match, seat, &sizes);
    }
    return smallest_team(match, &sizes, for_bot);
}

// During a break, this moves players until no team has two more than another, in players or in
// people. The seats are dealt in order, people and then bots. Each stays on its team while that has
// room.
static void teams_even_out(Referee *referee) {
    const Match *match = &referee->match;
    int teams = match->options.teams;
    if (!teams) {
        return;
    }
    Headcount count = match_headcount(match);
    TeamSizes sizes = {0};
    for (int bots = 0; bots < 2; bots++) {
        int total = bots ? count.present : count.people_present;
        for (int seat = 0; seat < match->world.snake_capacity; seat++) {
            if (!match->players[seat].present || match->players[seat].profile.bot != bots) {
                continue;
            }
            int larger = 0;
            for (int team = 1; team <= teams; team++) {
                if (sizes.players[team] > total / teams) {
                    larger++;
                }
            }
            int room = larger < total % teams ? total / teams + 1 : total / teams;
            int own = match->world.teams[seat];
            if (!own || sizes.players[own] >= room) {
                referee_try(referee, &(Event){.type = EVENT_TEAM,
                                              .snake = seat,
                                              .team = smallest_team(match, &sizes, bots)});
            }
            count_seat(match, seat, &sizes);
        }
    }
}

enum {
    SPAWN_SEARCHES_PER_TICK = 24,
    FLOOR_CELLS_PER_FOOD = 70,
    FOOD_TRIES_PER_TICK = 64,
    // Each snake earns this many hundredths on each step, which is about one piece in two seconds.
    FOOD_RATE = 6,
    FOOD_COST = 100,
    FOOD_PER_FRUIT = 3,
    // This is time for a player to find their snake's place on the screen.
    JOIN_TICKS = TICKS_PER_SECOND / 2,
};

void referee_init(Referee *referee, const Space *space, int seats, int round_ticks, uint64_t seed) {
    *referee = (Referee){
        .random = {seed},
        .round_ticks = round_ticks,
    };
    match_init(&referee->match, space, seats);
    referee->spawn_ticks = alloc_zeroed((size_t)referee->match.world.snake_capacity, sizeof(Tick));
}

void referee_free(Referee *referee) {
    match_free(&referee->match);
    frame_free(&referee->frame);
    spawner_free(&referee->spawner);
    free(referee->spawn_ticks);
}

void referee_change_map(Referee *referee, const Space *space) {
    const Match *match = &referee->match;
    referee_change_rules(referee, space, match->mode, match->options, match->speed);
}

void referee_change_rules(Referee *referee, const Space *space, Mode mode, MatchOptions options,
                          Speed speed) {
    Referee old = *referee;
    int seats = old.match.world.snake_capacity;
    referee_init(referee, space, seats, old.round_ticks, old.random.state);
    Match *match = &referee->match;
    memcpy(match->players, old.match.players, (size_t)seats * sizeof(Player));
    match_set_mode(match, mode, options);
    if (options.teams == old.match.options.teams) {
        memcpy(match->world.teams, old.match.world.teams, (size_t)seats);
        memcpy(match->team_scores, old.match.team_scores, sizeof match->team_scores);
    }
    referee->waits = old.waits;
    match->speed = speed;
    match->round = old.match.round;
    match->world.tick = old.match.world.tick;
    match->phase_ends =
        old.match.playing ? match->world.tick + TICKS_PER_SECOND / 2 : old.match.phase_ends;
    referee_free(&old);
}

bool referee_can_use(const Space *space) {
    Referee referee;
    referee_init(&referee, space, 1, 1, 0);
    bool found = false;
    for (int search = 0; search < 50 && !found; search++) {
        Cell cell = CELL_NONE;
        Side heading = SIDE_NORTH;
        found =
            spawner_find(&referee.spawner, &referee.match.world, &referee.random, &cell, &heading);
    }
    referee_free(&referee);
    return found;
}

bool referee_check_map(const Space *space, const char *file, Error *error) {
    if (space->map.kind == MAP_ARENA && !referee_can_use(space)) {
        return FAIL(error, gettext("%s: there is no room for a snake to live two seconds"), file);
    }
    return true;
}

bool referee_try(Referee *referee, const Event *event) {
    bool applied = match_apply_event(&referee->match, event);
    if (applied) {
        frame_add(&referee->frame, event);
    }
    return applied;
}

static void decide(Referee *referee, const Event *event) {
    bool applied = referee_try(referee, event);
    assert(applied);
    (void)applied;
}

void referee_seat(Referee *referee, int seat, int team, const Profile *profile, Tally tally) {
    decide(referee, &(Event){.type = EVENT_JOIN, .snake = seat, .join = {*profile, tally}});
    referee->spawn_ticks[seat] = referee->match.world.tick + JOIN_TICKS;
    if (team) {
        referee_try(referee, &(Event){.type = EVENT_TEAM, .snake = seat, .team = team});
    }
}

int referee_join(Referee *referee, const Profile *profile, Tally tally) {
    for (int seat = 0; seat < referee->match.world.snake_capacity; seat++) {
        if (!referee->match.players[seat].present) {
            referee_seat(referee, seat, referee_choose_team(referee, profile->bot), profile, tally);
            return seat;
        }
    }
    return SNAKE_NONE;
}

void referee_leave(Referee *referee, int seat) {
    decide(referee, &(Event){.type = EVENT_LEAVE, .snake = seat});
}

void referee_steer(Referee *referee, int seat, Decision decision) {
    const Snake *snake = &referee->match.world.snakes[seat];
    if (snake->alive && snake->boosting != decision.boost) {
        decide(referee, &(Event){.type = EVENT_BOOST, .snake = seat, .boost = decision.boost});
    }
    if (snake->alive && decision.turn != TURN_NONE) {
        decide(referee, &(Event){.type = EVENT_TURN, .snake = seat, .turn = decision.turn});
    }
    if (decision.fire) {
        referee_try(referee, &(Event){.type = EVENT_FIRE, .snake = seat});
    }
}

void referee_close_in(Referee *referee, int ticks) {
    const CellList *floor = &referee->match.world.space->floor;
    if (!referee->match.world.zone.stages) {
        Cell centre = floor->cells[random_below(&referee->random, floor->count)];
        decide(referee,
               &(Event){.type = EVENT_SHRINK, .shrink = {.centre = centre, .ticks = ticks}});
    }
}

static void keep_time(Referee *referee) {
    const Match *match = &referee->match;
    bool due = match->world.tick + 1 >= match->phase_ends;
    if ((referee->waits && !match->playing) || !match_rules(match)->changes_phase(match, due)) {
        return;
    }
    if (match->playing) {
        decide(referee, &(Event){.type = EVENT_ROUND_END, .ticks = BREAK_TICKS});
    } else {
        teams_even_out(referee);
        decide(referee, &(Event){.type = EVENT_ROUND_START, .ticks = referee->round_ticks});
    }
}

void referee_spawn_waiting_players(Referee *referee) {
    const World *world = &referee->match.world;
    int searches = 0;
    for (int i = 0; i < world->snake_capacity && searches < SPAWN_SEARCHES_PER_TICK; i++) {
        int seat = referee->next_to_spawn;
        referee->next_to_spawn = (seat + 1) % world->snake_capacity;
        if (!referee->match.players[seat].present || world->snakes[seat].alive ||
            world->tick < referee->spawn_ticks[seat]) {
            continue;
        }
        searches++;
        Event event = {.type = EVENT_SPAWN, .snake = seat};
        if (!spawner_find(&referee->spawner, world, &referee->random, &event.spawn.cell,
                          &event.spawn.heading)) {
            // The arena is crowded, and the next search would fail as well.
            return;
        }
        decide(referee, &event);
    }
}

// The fruit of a hand that nobody has piles up, so that it pays to change, but never crowds out
// the rest.
static ItemKind choose_item(Referee *referee, int wanted) {
    const Match *match = &referee->match;
    if (!match->options.handed_fruit || !match->world.space->can_mirror ||
        random_below(&referee->random, FOOD_PER_FRUIT)) {
        return ITEM_FOOD;
    }
    ItemKind kind = random_below(&referee->random, 2) ? ITEM_LEFT_FRUIT : ITEM_RIGHT_FRUIT;
    return match->world.item_counts[kind] < wanted / 3 ? kind : ITEM_FOOD;
}

void referee_serve_food(Referee *referee) {
    const World *world = &referee->match.world;
    const CellList *floor = &world->space->floor;
    int wanted = floor->count / FLOOR_CELLS_PER_FOOD + 1;
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        if (world->snakes[seat].alive) {
            wanted++;
            referee->food_credit += FOOD_RATE;
        }
    }
    referee->food_credit = min_int(referee->food_credit, wanted * FOOD_COST);
    for (int i = 0; i < FOOD_TRIES_PER_TICK && world->food_count < wanted; i++) {
        // The arena is never left bare, however fast its snakes eat.
        bool scarce = world->food_count < wanted / 3;
        if (!scarce && referee->food_credit < FOOD_COST) {
            break;
        }
        Cell cell = floor->cells[random_below(&referee->random, floor->count)];
        if (world_cell_is_free(world, cell) && !world_has_food(world, cell) &&
            !world_is_closed_on(world, world->tick + RESPAWN_TICKS, cell)) {
            decide(referee,
                   &(Event){.type = EVENT_FOOD, .food = {cell, choose_item(referee, wanted)}});
            referee->food_credit = max_int(0, referee->food_credit - FOOD_COST);
        }
    }
}

static void run_round(Referee *referee) {
    const Match *match = &referee->match;

    keep_time(referee);
    // The mode acts between steps, so that a new snake is seen where it starts, and no turn is
    // already decided.
    if (match->playing && !tick_is_ordinary_step(match->world.tick + 1)) {
        match_rules(match)->tick(referee);
    }
}

void referee_tick(Referee *referee, Frame *finished) {
    Match *match = &referee->match;
    const World *world = &match->world;
    if (match_rules(match)->has_rounds) {
        run_round(referee);
    }
    match_play_tick(match);
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death != DEATH_NONE) {
            referee->spawn_ticks[step->snake] = world->tick + RESPAWN_TICKS;
            referee->last_death = world->tick;
        }
    }
    if (finished) {
        Frame spare = *finished;
        *finished = referee->frame;
        finished->hash = match_hash(match);
        referee->frame = spare;
    }
    referee->frame.count = 0;
}
