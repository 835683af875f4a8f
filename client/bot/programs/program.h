// A tester's program steers one snake. Whatever it does wrong is logged, and its snake goes
// straight on.
#pragma once

#include "ai/bot_ai.h"
#include "bot_io/briefing.h"
#include "programs/child.h"

// Of each kind, the first few are logged and the rest only counted.
typedef enum { FAULT_LATE, FAULT_RUBBISH, FAULT_ENDED, FAULT_KINDS } FaultKind;

typedef struct {
    int counts[FAULT_KINDS];
} Faults;

typedef struct {
    Child child;
    // This names it in the log.
    Text label;
    Briefing briefing;
    // This is the size that it has asked for, or 0.
    int view_size;
    // This is the step that it is being asked about, or 0.
    Tick asked;
    int time_ms;
    // These are the latest step that it was sent, and the latest that it answered, in time or not.
    Tick last_sent;
    Tick last_answered;
    int faults_logged[FAULT_KINDS];
    bool ended;
    // This is why it has said that it cannot play this game, or empty.
    Text refusal;
    Faults faults;
} BotProgram;

bool program_start(BotProgram *program, const char *command, const char *label, uint32_t seed,
                   Error *error);
void program_stop(BotProgram *program);

// This sends what it does not yet know of the map.
void program_brief(BotProgram *program, const Match *match, Fold fold);
// This tells it of the last tick. With `is_last`, the round is over whatever the match says.
void program_note_tick(BotProgram *program, const Match *match, int seat, bool is_last);
void program_ask(BotProgram *program, const Match *match, const Forecast *forecast, int time_ms);
// This never waits. It returns true, once, when it has answered the step that it is being asked
// about.
bool program_poll(BotProgram *program, Decision *decision);
// The time for the step is up.
void program_give_up(BotProgram *program);

void faults_add(Faults *sum, Faults more);
// This fails if there are any, and its error counts them.
bool faults_check_none(Faults faults, const char *whose, Error *error);
