// A player's recording of their own connection. A replay has one map, so each new map starts a new
// file, with a number after its name.
#pragma once

#include "player_data/replay_file.h"
#include "replay/replica.h"

// Starts as {storage, report, automatic}.
typedef struct {
    Storage *storage;
    // Set when a file turns out to be incomplete, so it must outlast the storage's writes.
    Error *report;
    // The game names the files itself, and keeps only the latest.
    bool automatic;
    // NULL while nothing is recorded.
    ReplayFile *file;
    // The one that the player named, or empty, and how many have followed it.
    Path first_path;
    int later_files;
    // The map in its header, or 0 before that is written.
    int map_generation;
    bool awaits_round;
} ReplayRecorder;

// Records to a file that the player named. It uses the disk at once, so call it before the window
// opens. Refuses to overwrite a file.
bool replay_recorder_open(ReplayRecorder *recorder, const char *path, Error *error);
void replay_recorder_close(ReplayRecorder *recorder);

void replay_recorder_note_snapshot(ReplayRecorder *recorder, const Replica *replica, int seat);
void replay_recorder_note_tick(ReplayRecorder *recorder, const Replica *replica, int seat);
