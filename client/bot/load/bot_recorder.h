// A bot can record its own connection. Each new map starts a new file, with a number after its
// name.
#pragma once

#include "replay/replica.h"

// This starts as {path}, which is borrowed. With NULL it records nothing.
typedef struct {
    const char *path;
    int files;
    int map_generation;
    Bytes unwritten;
    // This is empty until a write has failed, which ends the recording.
    Error failure;
} BotRecorder;

void bot_recorder_note_snapshot(BotRecorder *recorder, const Replica *replica, int seat);
void bot_recorder_note_tick(BotRecorder *recorder, const Replica *replica);
bool bot_recorder_close(BotRecorder *recorder, Error *error);
