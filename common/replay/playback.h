// This plays a replay, forwards or from any point. A position is a count of frames from its start.
#pragma once

#include "replay/replica.h"

typedef enum {
    REPLAY_WHOLE,
    // The file lacks its end mark.
    REPLAY_CUT_SHORT,
    // A record is malformed, or a frame does not give its own hash.
    REPLAY_DIFFERS,
} ReplayEnding;

// This is a snapshot record, from which playing can start.
typedef struct {
    int position;
    size_t next_record;
    Bytes record;
} Checkpoint;

// This is a death, or with SNAKE_NONE the start of a fold.
typedef struct {
    int position;
    int seat;
} Highlight;

typedef struct {
    Bytes file;
    Replica replica;
    // This is the recording player's seat, or SNAKE_NONE.
    int seat;
    int position;
    size_t next_record;
    // This has how many frames can be played, what comes after them, and the tick of the last.
    int length;
    ReplayEnding ending;
    Tick last_tick;
    Checkpoint *checkpoints;
    int checkpoint_count;
    int checkpoint_capacity;
    // These are in order. Past a limit, there are no more.
    Highlight *highlights;
    int highlight_count;
    int highlight_capacity;
} Playback;

// This plays it all once, to find its length, and goes back to the start. It fails only if there is
// nothing to play. The first takes over `file`. Either way the caller frees the playback.
bool playback_open(Playback *playback, Bytes *file, Error *error);
bool playback_load(Playback *playback, const char *path, Error *error);
void playback_free(Playback *playback);

// This plays one frame. It returns false at the end.
bool playback_step(Playback *playback);
// The position is clamped to the replay. The replica's generation changes.
void playback_seek(Playback *playback, int position);
