#include "bot_io/briefing.h"

#include "bot_io/bot_messages.h"

const char *const DEATH_CAUSE_NAMES[] = {"closed", [DEATH_WALL] = "wall", [DEATH_SELF] = "self",
                                         [DEATH_BODY] = "body", [DEATH_HEAD] = "head"};

int death_cause_of(const World *world, const Step *step) {
    Cell cell = step->head.cell;
    bool is_floor = cell != CELL_NONE && !tile_is_solid(world->space->map.tiles[cell]);
    return step->death == DEATH_WALL && is_floor ? 0 : (int)step->death;
}

// This counts the rivals who did better if `least` is 1, or at least as well if it is 0.
static int count_rivals(const Match *match, int seat, int least) {
    Tally own = match_side_tally(match, seat);
    int count = 0;
    for (int other = 0; other < match->world.snake_capacity; other++) {
        if (match->players[other].present && !world_are_allies(&match->world, seat, other)) {
            Tally theirs = match_side_tally(match, other);
            if (match_compare_tallies(match->mode, &own, &theirs) >= least) {
                count++;
            }
        }
    }
    return count;
}

int match_place_of(const Match *match, int seat) {
    return 1 + count_rivals(match, seat, 1);
}

bool match_is_won_by(const Match *match, int seat) {
    return count_rivals(match, seat, 0) == 0 && count_rivals(match, seat, INT32_MIN) > 0;
}

void briefing_add_map(Briefing *briefing, Bytes *out, const Match *match, Fold fold) {
    if (!briefing->knows_map) {
        bot_messages_add_map(out, match, briefing->seed);
        briefing->knows_map = true;
        briefing->known_links = 0;
    }
    unsigned needed = 1U << fold_topology_on(fold, match->world.tick) | 1U << fold.to;
    // To judge a fold that anyone holds, it needs the links that this would bring.
    for (int id = 0; id < match->world.snake_capacity; id++) {
        const Snake *snake = &match->world.snakes[id];
        if (snake->alive && snake->held.present) {
            needed |= 1U << snake->held.to;
        }
    }
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        if ((needed & ~briefing->known_links) >> topology & 1) {
            bot_messages_add_links(out, match->world.space, (Topology)topology);
        }
    }
    briefing->known_links |= needed;
}

static json_t *describe_round(const Match *match, const char *type, int round, int seat) {
    json_t *players = json_array();
    for (int id = 0; id < match->world.snake_capacity; id++) {
        const Player *player = &match->players[id];
        if (player->present) {
            json_array_append_new(
                players, json_pack("{si ss si si si si si}", "id", id, "name", player->profile.name,
                                   "team", match->world.teams[id], "score", player->tally.score,
                                   "kills", player->tally.kills, "deaths", player->tally.deaths,
                                   "longest", player->tally.longest));
        }
    }
    return json_pack("{ss sI si si so}", "type", type, "tick", (json_int_t)match->world.tick,
                     "round", round, "id", seat, "players", players);
}

void briefing_add_result(Briefing *briefing, Bytes *out, const Match *match, int seat) {
    if (!briefing->round) {
        return;
    }
    int best = seat;
    for (int other = 0; other < match->world.snake_capacity; other++) {
        Tally theirs = match_side_tally(match, other);
        Tally leader = match_side_tally(match, best);
        if (match->players[other].present &&
            match_compare_tallies(match->mode, &theirs, &leader) < 0) {
            best = other;
        }
    }
    json_t *end = describe_round(match, "round_end", briefing->round, seat);
    json_object_update_new(
        end, json_pack("{si sb so}", "place", match_place_of(match, seat), "won",
                       match_is_won_by(match, seat), "winner",
                       match_is_won_by(match, best) ? json_integer(best) : json_null()));
    bot_messages_add_line(out, end);
    briefing->round = 0;
}

void briefing_add_events(Briefing *briefing, Bytes *out, const Match *match, int seat) {
    const World *world = &match->world;
    if (match->playing && briefing->round != match->round) {
        briefing->round = match->round;
        briefing_add_map(briefing, out, match, world->fold);
        bot_messages_add_line(out, describe_round(match, "round_start", match->round, seat));
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->snake == seat && step->death != DEATH_NONE) {
            bot_messages_add_line(
                out,
                json_pack("{ss sI ss so}", "type", "death", "tick", (json_int_t)world->tick,
                          "cause", DEATH_CAUSE_NAMES[death_cause_of(world, step)], "killer",
                          step->killer == SNAKE_NONE ? json_null() : json_integer(step->killer)));
        }
    }
    if (!match->playing) {
        briefing_add_result(briefing, out, match, seat);
    }
}
