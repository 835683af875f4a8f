// One replay file, written through the storage.
#pragma once

#include "platform/storage.h"
#include "system/files.h"

enum { MOST_AUTOMATIC_REPLAYS = 30 };

typedef struct ReplayFile ReplayFile;

// Where the automatic ones go.
Path replay_directory(void);

// Neither overwrites a file. The first opens it at once, and gives NULL if it cannot. The second
// leaves that to the first write, which for an automatic file also deletes the oldest.
ReplayFile *replay_file_open_now(const char *path, Error *error);
ReplayFile *replay_file_open_later(const char *path, bool automatic);

// Takes over the bytes. After one failure, nothing more is written.
void replay_file_write(ReplayFile *file, Storage *storage, Bytes bytes);
// Ends and frees it, or removes it if it is empty. Once that is done, `report` is set if the
// recording is incomplete.
void replay_file_close(ReplayFile *file, Storage *storage, Error *report);
