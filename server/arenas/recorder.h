// This records an arena, with one replay for each round.
#pragma once

#include "rules/match.h"
#include "store/store.h"

// It starts as {0}.
typedef struct {
    bool recording;
    char file_name[96];
    int64_t saved_bytes;
    Bytes unsaved;
} Recorder;

// Call it straight after each tick, with its frame.
void recorder_note_tick(Recorder *recorder, int arena, const Match *match, const Frame *frame,
                        Store *store);
// This saves what there is of a round under way.
void recorder_stop(Recorder *recorder, Store *store);
