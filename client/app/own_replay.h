// A player's recording of their own visit.
#pragma once

#include "replay/replica.h"

#include <stdio.h>

// As {0} it records nothing.
typedef struct {
    FILE *file;
    const char *path;
    // The map in its header, or 0 before that is written.
    int map_generation;
    size_t size;
    // Why it stopped early, or empty.
    Error fault;
} OwnReplay;

// Refuses to overwrite a file. Borrows `path`.
bool own_replay_open(OwnReplay *replay, const char *path, Error *error);
// Returns false if the recording is incomplete. One with nothing in it is removed.
bool own_replay_close(OwnReplay *replay, Error *error);

void own_replay_note_snapshot(OwnReplay *replay, const Replica *replica, int seat);
void own_replay_note_tick(OwnReplay *replay, const Replica *replica);
