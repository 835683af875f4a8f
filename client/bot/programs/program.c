#include "programs/program.h"

#include "ai/local_view.h"
#include "bot_io/bot_messages.h"
#include "system/json_line.h"
#include "system/log.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>

enum { FAULTS_LOGGED = 3, READS_TO_EMPTY_A_PIPE = 16, MOST_UNREAD_BYTES = 64 << 20 };

bool program_start(BotProgram *program, const char *command, const char *label, uint32_t seed,
                   Error *error) {
    *program = (BotProgram){.label = text_of("%s", label), .briefing = {.seed = seed}};
    return child_start(&program->child, command, error);
}

void program_stop(BotProgram *program) {
    child_stop(&program->child);
}

static void count_fault(BotProgram *program, FaultKind kind) {
    if (program->faults.counts[kind] < INT32_MAX) {
        program->faults.counts[kind]++;
    }
}

static void note_fault(BotProgram *program, FaultKind kind, const char *cause) {
    count_fault(program, kind);
    if (program->faults_logged[kind] == FAULTS_LOGGED) {
        return;
    }
    program->faults_logged[kind]++;
    bool is_last = program->faults_logged[kind] == FAULTS_LOGGED;
    log_line("%s: the program %s%s", program->label.text, cause,
             is_last ? " (more of these are only counted)" : "");
}

void program_brief(BotProgram *program, const Match *match, Fold fold) {
    Bytes *out = &program->child.outbox;
    // One that reads nothing must not have maps piled up for it.
    if (!program->ended && (program->briefing.knows_map || out->size == 0)) {
        briefing_add_map(&program->briefing, out, match, fold);
    }
}

void program_note_tick(BotProgram *program, const Match *match, int seat, bool is_last) {
    Bytes *out = &program->child.outbox;
    bool has_room = program->briefing.knows_map ? out->size < MOST_UNREAD_BYTES : out->size == 0;
    if (program->ended || !has_room) {
        return;
    }
    if (is_last) {
        briefing_add_result(&program->briefing, out, match, seat);
    } else {
        briefing_add_events(&program->briefing, out, match, seat);
    }
}

void program_ask(BotProgram *program, const Match *match, const Forecast *forecast, int time_ms) {
    program->asked = program->ended ? 0 : forecast_next_step(forecast);
    program->time_ms = time_ms;
    // Steps that queued up behind a slow one would all be late too.
    bool ready =
        program->last_answered == program->last_sent || child_has_caught_up(&program->child);
    program_brief(program, match, forecast->fold);
    if (ready && program->briefing.knows_map && !program->ended) {
        bot_messages_add_step(&program->child.outbox, match, forecast, time_ms, program->view_size);
        program->last_sent = program->asked;
    }
}

// This returns what is wrong with the answer, or NULL.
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
    int view = json_field_int(answer, "view");
    if (view && (view < LOCAL_VIEW_LEAST_SIZE || view > LOCAL_VIEW_MOST_SIZE || view % 2 == 0)) {
        return "has a \"view\" that is not an odd number from 3 to 63";
    }
    double number = json_number_value(json_object_get(answer, "tick"));
    *tick = number > 0 && number < 1e15 ? (Tick)number : INT64_MAX;
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        if (move && strcasecmp(move, MOVE_NAMES[turn]) == 0) {
            *decision =
                (Decision){.turn = turn, .boost = json_is_true(boost), .fire = json_is_true(fire)};
            return NULL;
        }
    }
    return "has no \"move\" of \"left\", \"right\" or \"forward\"";
}

static bool take_line(BotProgram *program, const char *line, Decision *decision) {
    json_t *answer = json_loads(line, 0, NULL);
    if (json_field_text(answer, "refuse")[0]) {
        text_copy_printable(program->refusal.text, sizeof program->refusal.text,
                            json_field_text(answer, "refuse"));
        program->ended = true;
        program->asked = 0;
        json_decref(answer);
        return false;
    }
    Tick tick = 0;
    Decision read = {TURN_NONE};
    const char *fault = read_answer(answer, &tick, &read);
    if (!fault) {
        program->view_size = json_field_int(answer, "view");
    }
    if (json_field_text(answer, "battlesnake_fault")[0]) {
        Text cause = text_of("gave no move of up, down, left or right: %s",
                             json_field_text(answer, "battlesnake_fault"));
        note_fault(program, FAULT_RUBBISH, cause.text);
    }
    json_decref(answer);
    if (!fault && tick > program->last_sent) {
        fault = "has a \"tick\" that it was not asked about; copy it from the step";
    }
    if (fault) {
        Text cause = text_of("printed '%.80s', which %s", line, fault);
        note_fault(program, FAULT_RUBBISH, cause.text);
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
    // The exit is noticed before reading, so that the program's last lines are not missed.
    Text how;
    bool ended = child_has_ended(&program->child, &how);
    bool answered = false;
    for (int reads = ended ? READS_TO_EMPTY_A_PIPE : 1; reads > 0; reads--) {
        child_exchange(&program->child);
        ChildLine line;
        while (child_take_line(&program->child, &line)) {
            bool is_blank = !line.text[strspn(line.text, " \t\r")];
            if (!is_blank && take_line(program, line.text, decision)) {
                answered = true;
            }
        }
    }
    if (ended && !program->ended) {
        text_append(&how, ", so its snake goes straight on from here");
        note_fault(program, FAULT_ENDED, how.text);
        program->ended = true;
        program->asked = 0;
    }
    return answered;
}

void program_give_up(BotProgram *program) {
    Text cause =
        text_of("did not answer for tick %" PRId64 " within %d ms, so its snake went straight on",
                program->asked, program->time_ms);
    if (program->last_answered) {
        note_fault(program, FAULT_LATE, cause.text);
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

bool faults_check_none(Faults faults, const char *whose, Error *error) {
    const int *counts = faults.counts;
    if (counts[FAULT_LATE] || counts[FAULT_RUBBISH] || counts[FAULT_ENDED]) {
        return FAIL(error, "%s had faults: %d late, %d rubbish, %d crashes", whose,
                    counts[FAULT_LATE], counts[FAULT_RUBBISH], counts[FAULT_ENDED]);
    }
    return true;
}
