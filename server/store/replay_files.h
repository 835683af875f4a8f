// The server's replay files. None of these calls waits for the disk.
#pragma once

#include "base/bytes.h"

typedef struct ReplayFiles ReplayFiles;

// Replays go, oldest first, until none is older and all together are no larger. 0 is no limit.
typedef struct {
    int days;
    int megabytes;
} Retention;

// The directory is made when it is first needed.
ReplayFiles *replay_files_open(const char *directory);
// Writes what is waiting.
void replay_files_close(ReplayFiles *files);

// Appends to the named replay, and leaves `data` empty. `offset` is the size of all that came
// before. A write that fails ends the replay.
void replay_files_append(ReplayFiles *files, const char *file_name, int64_t offset, Bytes *data);
// Leaves alone any file that has been renamed, or was written to in the last few seconds.
void replay_files_prune(ReplayFiles *files, Retention retention);
