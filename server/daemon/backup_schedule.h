// These are backups that the server takes by itself, on a thread of their own.
#pragma once

#include "daemon/config.h"
#include "system/task.h"

// It starts as {0}.
typedef struct {
    Task *task;
    // This has the time of the newest backup, or 0, and when to look again.
    int64_t newest_unix;
    int64_t next_unix;
    // This is empty unless a backup is due and the last try at it failed.
    Error failure;
} BackupSchedule;

void backup_schedule_poll(BackupSchedule *schedule, const Config *config);
// This fails if the folder that the operator named cannot be written to, or made.
bool backup_schedule_check(const BackupSettings *settings, Error *error);
