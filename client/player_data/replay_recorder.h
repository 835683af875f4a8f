// This records a player's own connection. A replay has one map, so each new map starts a new file,
// with a number after its name.
#pragma once

#include "platform/storage.h"
#include "replay/replica.h"
#include "system/files.h"

enum { MOST_AUTOMATIC_REPLAYS = 30 };

// This is one replay file, written through the storage.
typedef struct ReplayFile ReplayFile;

// This returns the folder for automatic replays.
Path replay_directory(void);

// This returns whether the file is one of those of which only the latest are kept.
bool replay_is_automatic(const Path *file);
// This returns whether it was one, until the player chose to keep it.
bool replay_is_kept(const Path *file);
// This renames a file of either kind to the other, and updates the path. It overwrites nothing.
bool replay_switch_keeping(Path *file, Error *error);

// Neither overwrites a file. The first opens it at once, and gives NULL if it cannot. The second
// leaves that to the first write, which for an automatic file also deletes the oldest.
ReplayFile *replay_file_open_now(const char *path, Error *error);
ReplayFile *replay_file_open_later(const char *path, bool automatic);

// This takes over the bytes. After one failure, nothing more is written.
void replay_file_write(ReplayFile *file, Storage *storage, Bytes bytes);
// This ends and frees it, or removes it if it is empty. Once that is done, `report` is set if the
// recording is incomplete.
void replay_file_close(ReplayFile *file, Storage *storage, Error *report);

// Its owner sets the first three fields, and leaves the rest 0.
typedef struct {
    Storage *storage;
    // This is set when a file turns out to be incomplete, so it must outlast the storage's writes.
    Error *report;
    // The game names the files itself, and keeps only the latest.
    bool automatic;
    // This is NULL while nothing is recorded.
    ReplayFile *file;
    // This has the one that the player named, or empty, and how many have followed it.
    Path first_path;
    int later_files;
    // This is the map in its header, or 0 before that is written.
    int map_generation;
    bool awaits_round;
} ReplayRecorder;

// This records to a file that the player named. It uses the disk at once, so call it before the
// window opens. It refuses to overwrite a file.
bool replay_recorder_open(ReplayRecorder *recorder, const char *path, Error *error);
void replay_recorder_close(ReplayRecorder *recorder);

void replay_recorder_note_snapshot(ReplayRecorder *recorder, const Replica *replica, int seat);
void replay_recorder_note_tick(ReplayRecorder *recorder, const Replica *replica, int seat);
