// A player's recording of their own connection. A replay has one map, so each new map starts a new
// file, with a number after its name.
#pragma once

#include "replay/replica.h"
#include "system/files.h"

#include <stdio.h>

enum { MOST_AUTOMATIC_REPLAYS = 30 };

// As {0} it records nothing.
typedef struct {
    FILE *file;
    Path first_path;
    Path path;
    int files;
    // The game names the files itself, and keeps only the latest.
    bool automatic;
    // The map in its header, or 0 before that is written.
    int map_generation;
    size_t size;
    // Why it stopped early, or empty.
    Error fault;
} ReplayRecorder;

// Where the automatic ones go.
Path replay_recorder_directory(void);

// Refuses to overwrite a file.
bool replay_recorder_open(ReplayRecorder *recorder, const char *path, Error *error);
// Returns false if the recording is incomplete. One with nothing in it is removed.
bool replay_recorder_close(ReplayRecorder *recorder, Error *error);

void replay_recorder_note_snapshot(ReplayRecorder *recorder, const Replica *replica, int seat);
void replay_recorder_note_tick(ReplayRecorder *recorder, const Replica *replica);
