#include "programs/program.h"

#include "programs/bot_messages.h"
#include "system/log.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>

enum { FAULTS_LOGGED = 3, READS_TO_EMPTY_A_PIPE = 16 };

bool program_start(BotProgram *program, const char *command, const char *label, uint32_t seed,
                   Error *error) {
    *program = (BotProgram){.seed = seed};
    error_format(&program->label, "%s", label);
    return child_start(&program->child, command, error);
}

void program_stop(BotProgram *program) {
    child_stop(&program->child);
}

static void count_fault(BotProgram *program, FaultKind kind) {
    program->faults.counts[kind] += program->faults.counts[kind] < INT32_MAX;
}

static void note_fault(BotProgram *program, FaultKind kind, const Error *cause) {
    count_fault(program, kind);
    if (program->faults_logged[kind] < FAULTS_LOGGED) {
        log_line("%s: the program %s%s", program->label.text, cause->text,
                 ++program->faults_logged[kind] == FAULTS_LOGGED
                     ? " (more of these are only counted)"
                     : "");
    }
}

void program_brief(BotProgram *program, const Match *match, Fold fold) {
    Bytes *out = &program->child.outbox;
    // One that reads nothing must not have maps piled up for it.
    if (program->ended || (!program->knows_map && out->size > 0)) {
        return;
    }
    if (!program->knows_map) {
        bot_messages_add_map(out, match, program->seed);
        program->knows_map = true;
        program->known_links = 0;
    }
    unsigned needed = 1U << fold_topology_on(fold, match->world.tick) | 1U << fold.to;
    // To judge a fold that anyone holds, it needs the links that this would bring.
    for (int id = 0; id < match->world.snake_capacity; id++) {
        const Snake *snake = &match->world.snakes[id];
        needed |= (unsigned)(snake->alive && snake->held.present) << snake->held.to;
    }
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        if ((needed & ~program->known_links) >> topology & 1) {
            bot_messages_add_links(out, match->world.space, (Topology)topology);
        }
    }
    program->known_links |= needed;
}

void program_ask(BotProgram *program, const Match *match, const Forecast *forecast, int time_ms) {
    program->asked = program->ended ? 0 : forecast_next_step(forecast);
    program->time_ms = time_ms;
    // Steps that queued up behind a slow one would all be late too.
    bool ready =
        program->last_answered == program->last_sent || child_has_caught_up(&program->child);
    program_brief(program, match, forecast->fold);
    if (ready && program->knows_map && !program->ended) {
        bot_messages_add_step(&program->child.outbox, match, forecast, time_ms);
        program->last_sent = program->asked;
    }
}

// Returns what is wrong with the answer, or NULL.
static const char *read_answer(const json_t *answer, Tick *tick, Decision *decision) {
    const char *move = json_string_value(json_object_get(answer, "move"));
    const json_t *boost = json_object_get(answer, "boost");
    const json_t *fire = json_object_get(answer, "fire");
    if (!json_is_object(answer)) {
        return "is not a JSON object; print anything else to standard error";
    }
    if (!json_is_number(json_object_get(answer, "tick"))) {
        return "has no \"tick\"; copy it from the step";
    }
    if (boost && !json_is_boolean(boost)) {
        return "has a \"boost\" that is not true or false";
    }
    if (fire && !json_is_boolean(fire)) {
        return "has a \"fire\" that is not true or false";
    }
    double number = json_number_value(json_object_get(answer, "tick"));
    *tick = number > 0 && number < 1e15 ? (Tick)number : INT64_MAX;
    for (Turn turn = TURN_NONE; move && turn <= TURN_RIGHT; turn++) {
        if (strcasecmp(move, MOVE_NAMES[turn]) == 0) {
            *decision = (Decision){turn, json_is_true(boost), json_is_true(fire)};
            return NULL;
        }
    }
    return "has no \"move\" of \"left\", \"right\" or \"forward\"";
}

static bool take_line(BotProgram *program, const char *line, Decision *decision) {
    json_t *answer = json_loads(line, 0, NULL);
    Tick tick = 0;
    Decision read = {TURN_NONE};
    const char *fault = read_answer(answer, &tick, &read);
    json_decref(answer);
    if (!fault && tick > program->last_sent) {
        fault = "has a \"tick\" that it was not asked about; copy it from the step";
    }
    if (fault) {
        Error cause;
        error_format(&cause, "printed '%.80s', which %s", line, fault);
        note_fault(program, FAULT_RUBBISH, &cause);
        return false;
    }
    program->last_answered = tick;
    if (tick != program->asked) {
        return false;
    }
    *decision = read;
    program->asked = 0;
    return true;
}

bool program_poll(BotProgram *program, Decision *decision) {
    if (program->ended) {
        return false;
    }
    // Before reading, so that its last words are not missed.
    Error how;
    bool ended = child_has_ended(&program->child, &how);
    bool answered = false;
    for (int reads = ended ? READS_TO_EMPTY_A_PIPE : 1; reads > 0; reads--) {
        child_exchange(&program->child);
        for (ChildLine line; child_take_line(&program->child, &line);) {
            answered |=
                line.text[strspn(line.text, " \t\r")] && take_line(program, line.text, decision);
        }
    }
    if (ended) {
        error_format(&how, "%s, so its snake goes straight on from here", how.text);
        note_fault(program, FAULT_ENDED, &how);
        program->ended = true;
        program->asked = 0;
    }
    return answered;
}

void program_give_up(BotProgram *program) {
    Error cause;
    error_format(&cause,
                 "did not answer for tick %" PRId64 " within %d ms, so its snake went straight on",
                 program->asked, program->time_ms);
    if (program->last_answered) {
        note_fault(program, FAULT_LATE, &cause);
    } else {
        // A slow start must not use up the log's room for later faults.
        if (program->faults.counts[FAULT_LATE] == 0) {
            log_line("%s: the program %s. It has never answered: it is still starting, or does not "
                     "end its line and flush its output",
                     program->label.text, cause.text);
        }
        count_fault(program, FAULT_LATE);
    }
    program->asked = 0;
}

void faults_add(Faults *sum, Faults more) {
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        sum->counts[kind] += min_int(more.counts[kind], INT32_MAX - sum->counts[kind]);
    }
}
