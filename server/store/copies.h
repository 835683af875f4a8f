// The copies of the database that a server keeps by itself, which an erasure has to reach too.
#pragma once

#include "net/keys.h"

// This names a scheduled backup, for strftime().
#define BACKUP_NAME_FORMAT "snakefold-%Y%m%d-%H%M%S.db"

// A backup and an erasure each hold the folder of backups while they work, since a backup that was
// begun before an erasure has the player in it. This waits its turn, and returns what to unlock.
int copies_lock(const char *backup_folder);
void copies_unlock(int lock);

// Erases the player from the scheduled backups, and from the before-*/ folders of the state
// directory. Returns false if any could not be changed, and logs which.
bool copies_erase(const char *state_directory, const char *backup_folder, const Key *player);
