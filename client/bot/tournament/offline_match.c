#include "tournament/offline_match.h"

#include "replay/recording.h"
#include "rules/referee.h"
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
    SeatResult result;
} Contestant;

static Decision ask_program(const OfflineMatch *given, Contestant *contestant, const Match *match,
                            const Forecast *forecast) {
    BotProgram *program = &contestant->program;
    Decision decision = {TURN_NONE};
    if (program->ended || contestant->missed_in_a_row == MOST_MISSED_IN_A_ROW) {
        return decision;
    }
    int time_ms = given->move_ms + (program->last_sent ? 0 : STARTING_MS);
    Nanos deadline = clock_now() + time_ms * MILLISECOND;
    program_ask(program, match, forecast, time_ms);
    bool answered = program_poll(program, &decision);
    while (program->asked && clock_now() < deadline && !*given->stop) {
        child_wait(&program->child, deadline);
        answered = program_poll(program, &decision);
    }
    contestant->missed_in_a_row = answered ? 0 : contestant->missed_in_a_row + 1;
    if (program->asked && !*given->stop) {
        program_give_up(program);
    }
    if (contestant->missed_in_a_row == MOST_MISSED_IN_A_ROW) {
        log_line("%s: it is not asked again in this match", program->label.text);
    }
    return decision;
}

// All decide before any acts, so that none sees another's move.
static void steer(const OfflineMatch *given, Referee *referee, Contestant *contestants) {
    const World *world = &referee->match.world;
    Tick tick = world->tick + 1;
    Decision decisions[MOST_MATCH_SNAKES] = {0};
    for (int seat = 0; seat < given->snakes; seat++) {
        Contestant *contestant = &contestants[seat];
        const Snake *snake = &world->snakes[seat];
        if (!snake->alive) {
            contestant->boosting = false;
        }
        if (!world_steps_next(world, seat)) {
            continue;
        }
        Forecast forecast;
        forecast_start(&forecast, world, seat);
        if (contestant->kind == BOT_CONTROLLER_PROGRAM) {
            decisions[seat] = ask_program(given, contestant, &referee->match, &forecast);
        } else {
            decisions[seat] = bot_controller_decide(contestant->kind, &contestant->ai, &forecast,
                                                    &contestant->plan);
        }
        // Letting go on an extra step would cancel the step that the turn was meant for.
        if (tick_is_ordinary_step(tick)) {
            contestant->boosting = decisions[seat].boost;
        }
    }
    for (int seat = 0; seat < given->snakes; seat++) {
        decisions[seat].boost = contestants[seat].boosting;
        referee_steer(referee, seat, decisions[seat]);
    }
}

static void count_deaths(const World *world, Contestant *contestants) {
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        SeatResult *result = &contestants[step->snake].result;
        if (step->death != DEATH_NONE) {
            result->deaths[death_cause_of(world, step)]++;
            result->last_death_tick = (int)world->tick;
        }
    }
}

static void note_tick(const OfflineMatch *given, const Match *match, Contestant *contestants,
                      bool is_last) {
    if (!is_last) {
        count_deaths(&match->world, contestants);
    }
    for (int seat = 0; seat < given->snakes; seat++) {
        if (contestants[seat].kind == BOT_CONTROLLER_PROGRAM) {
            program_note_tick(&contestants[seat].program, match, seat, is_last);
        }
    }
}

static void play_round(const OfflineMatch *given, Referee *referee, Contestant *contestants,
                       Bytes *replay) {
    const Match *match = &referee->match;
    // Survival ends only when a snake does, which a map of islands may never force.
    Tick limit = 2 * (Tick)referee->round_ticks + 2 * (Tick)COUNTDOWN_TICKS;
    Frame frame = {0};
    referee_tick(referee, &frame);
    recording_add_header(replay, match);
    recording_add_snapshot(replay, match, SNAKE_NONE);
    note_tick(given, match, contestants, false);
    while (match->playing && match->world.tick < limit && !*given->stop) {
        steer(given, referee, contestants);
        referee_tick(referee, &frame);
        recording_add_frame(replay, &frame);
        note_tick(given, match, contestants, false);
    }
    note_tick(given, match, contestants, true);
    recording_add_end(replay);
    frame_free(&frame);
}

bool offline_match_play(const OfflineMatch *given, SeatResult *results, Tick *last_tick,
                        Bytes *replay, Error *error) {
    Referee referee;
    referee_init(&referee, given->space, given->snakes, given->round_seconds * TICKS_PER_SECOND,
                 given->seed);
    match_set_mode(&referee.match, given->mode, given->options);
    referee.match.is_solo = given->snakes == 1;
    Contestant contestants[MOST_MATCH_SNAKES] = {0};
    bool good = true;
    for (int seat = 0; seat < given->snakes; seat++) {
        const Entrant *entrant = given->entrants[seat];
        uint64_t seed = mix64(given->seed + 1 + (uint64_t)seat);
        Profile profile = {.colour = seat, .bot = true};
        memcpy(profile.name, entrant->name, sizeof profile.name);
        referee_join(&referee, &profile, (Tally){0});
        contestants[seat].kind = entrant->controller.kind;
        contestants[seat].ai.random.state = seed;
        if (good && entrant->controller.kind == BOT_CONTROLLER_PROGRAM) {
            Text label = text_of("%s, %s", given->title, entrant->name);
            good = program_start(&contestants[seat].program, entrant->controller.command,
                                 label.text, (uint32_t)seed, error);
        }
    }
    if (good) {
        play_round(given, &referee, contestants, replay);
    }
    const Match *match = &referee.match;
    *last_tick = match->world.tick;
    for (int seat = 0; seat < given->snakes; seat++) {
        results[seat] = contestants[seat].result;
        results[seat].score = match->players[seat].tally.score;
        results[seat].place = match_place_of(match, seat);
        results[seat].won = match_is_won_by(match, seat);
        results[seat].faults = contestants[seat].program.faults;
        const BotProgram *program = &contestants[seat].program;
        if (program->refusal.text[0]) {
            good = FAIL(error, "%s: %s", program->label.text, program->refusal.text);
        }
        bot_ai_free(&contestants[seat].ai);
        if (contestants[seat].program.child.process) {
            program_stop(&contestants[seat].program);
        }
    }
    referee_free(&referee);
    return good;
}
