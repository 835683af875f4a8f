// Recording an arena: one replay for each round.
#pragma once

#include "rules/match.h"
#include "store/store.h"

// Starts as {0}.
typedef struct {
    bool recording;
    char file_name[96];
    int64_t saved_bytes;
    Bytes unsaved;
} Recorder;

// Call straight after each tick, with its frame.
void recorder_note_tick(Recorder *recorder, int arena, const Match *match, const Frame *frame,
                        Store *store);
// Saves what there is of a round under way.
void recorder_stop(Recorder *recorder, Store *store);
