#include "tournament/duel.h"

#include "replay/recording.h"
#include "rules/referee.h"
#include "system/files.h"
#include "system/log.h"

#include <string.h>

// A program's first move includes its start. One that misses several in a row would stall the
// tournament.
enum { STARTING_MS = 5000, MOST_MISSED_IN_A_ROW = 3 };

typedef struct {
    BotControllerKind kind;
    BotAi ai;
    LandPlan plan;
    BotProgram program;
    int missed_in_a_row;
    bool boosting;
} DuelSeat;

static Decision consult(const Duel *duel, DuelSeat *duel_seat, const Match *match,
                        const Forecast *forecast) {
    BotProgram *program = &duel_seat->program;
    Decision decision = {TURN_NONE};
    if (program->ended || duel_seat->missed_in_a_row == MOST_MISSED_IN_A_ROW) {
        return decision;
    }
    int time_ms = duel->move_ms + (program->last_sent ? 0 : STARTING_MS);
    Nanos deadline = clock_now() + time_ms * MILLISECOND;
    program_ask(program, match, forecast, time_ms);
    bool answered = program_poll(program, &decision);
    while (program->asked && clock_now() < deadline && !*duel->stop) {
        child_wait(&program->child, deadline);
        answered = program_poll(program, &decision);
    }
    duel_seat->missed_in_a_row = answered ? 0 : duel_seat->missed_in_a_row + 1;
    if (program->asked && !*duel->stop) {
        program_give_up(program);
    }
    if (duel_seat->missed_in_a_row == MOST_MISSED_IN_A_ROW) {
        log_line("%s: it is not asked again in this match", program->label.text);
    }
    return decision;
}

// Both decide before either acts, so that neither sees the other's move.
static void steer(const Duel *duel, Referee *referee, DuelSeat *duel_seats) {
    const World *world = &referee->match.world;
    Tick tick = world->tick + 1;
    Decision decisions[2] = {0};
    for (int seat = 0; seat < 2; seat++) {
        DuelSeat *duel_seat = &duel_seats[seat];
        const Snake *snake = &world->snakes[seat];
        duel_seat->boosting &= snake->alive;
        if (!snake->alive || tick < world->first_step ||
            !steps_on_tick(tick, duel_seat->boosting, snake_length(snake))) {
            continue;
        }
        Forecast forecast;
        forecast_start(&forecast, world, seat);
        Decision decision = duel_seat->kind == BOT_CONTROLLER_PROGRAM
                                ? consult(duel, duel_seat, &referee->match, &forecast)
                                : bot_controller_decide(duel_seat->kind, &duel_seat->ai, &forecast,
                                                        &duel_seat->plan);
        decisions[seat] = decision;
        // Letting go on an extra step would cancel the step that the turn was meant for.
        duel_seat->boosting = tick_is_ordinary_step(tick) ? decision.boost : duel_seat->boosting;
    }
    for (int seat = 0; seat < 2; seat++) {
        decisions[seat].boost = duel_seats[seat].boosting;
        referee_steer(referee, seat, decisions[seat]);
    }
}

static void play_round(const Duel *duel, Referee *referee, DuelSeat *duel_seats, Bytes *replay) {
    const Match *match = &referee->match;
    // Survival ends only when a snake does, which a map of islands may never force.
    Tick limit = 2 * (Tick)referee->round_ticks + 2 * (Tick)COUNTDOWN_TICKS;
    Frame frame = {0};
    referee_tick(referee, &frame);
    recording_add_header(replay, match);
    recording_add_snapshot(replay, match, SNAKE_NONE);
    while (match->playing && match->world.tick < limit && !*duel->stop) {
        steer(duel, referee, duel_seats);
        referee_tick(referee, &frame);
        recording_add_frame(replay, &frame);
    }
    recording_add_end(replay);
    frame_free(&frame);
}

bool duel_play(const Duel *duel, DuelResult *result, Bytes *replay, Error *error) {
    Referee referee;
    referee_init(&referee, duel->space, 2, duel->round_seconds * TICKS_PER_SECOND, duel->seed);
    match_set_mode(&referee.match, duel->mode, duel->options);
    DuelSeat duel_seats[2] = {0};
    bool good = true;
    for (int seat = 0; seat < 2; seat++) {
        const Entrant *entrant = duel->entrants[seat];
        uint64_t seed = mix64(duel->seed + 1 + (uint64_t)seat);
        Profile profile = {.colour = seat, .bot = true};
        memcpy(profile.name, entrant->name, sizeof profile.name);
        referee_join(&referee, &profile, (Tally){0});
        duel_seats[seat].kind = entrant->controller.kind;
        duel_seats[seat].ai.random.state = seed;
        good = good && (entrant->controller.kind != BOT_CONTROLLER_PROGRAM ||
                        program_start(&duel_seats[seat].program, entrant->controller.command,
                                      path_of("%s, %s", duel->title, entrant->name).text,
                                      (uint32_t)seed, error));
    }
    if (good) {
        play_round(duel, &referee, duel_seats, replay);
    }
    const Player *players = referee.match.players;
    int order = match_compare_tallies(duel->mode, &players[0].tally, &players[1].tally);
    result->winner = order == 0 ? DUEL_DRAWN : order > 0;
    for (int seat = 0; seat < 2; seat++) {
        result->scores[seat] = players[seat].tally.score;
        result->faults[seat] = duel_seats[seat].program.faults;
        bot_ai_free(&duel_seats[seat].ai);
        if (duel_seats[seat].program.child.process) {
            program_stop(&duel_seats[seat].program);
        }
    }
    referee_free(&referee);
    return good;
}
