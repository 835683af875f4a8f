#include "daemon/backup_schedule.h"

#include "base/numbers.h"
#include "server/backup.h"
#include "system/text.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WAIT_SECONDS = 60 };
static const char NAME_FORMAT[] = "snakefold-%Y%m%d-%H%M%S.db";

typedef struct {
    BackupSettings settings;
    Path state_directory;
    Path key_file;
    int64_t newest_unix;
} Job;

static Text backup_name(time_t made) {
    Text name;
    strftime(name.text, sizeof name.text, NAME_FORMAT, gmtime_r(&made, &(struct tm){0}));
    return name;
}

// This returns what follows a backup's exact name at the start of `name`, or NULL. strptime() alone
// would also take blanks and missing zeros.
static const char *after_backup_name(const char *name, time_t *made) {
    struct tm utc = {0};
    if (!strptime(name, NAME_FORMAT, &utc)) {
        return NULL;
    }
    *made = timegm(&utc);
    Text exact = backup_name(*made);
    size_t length = strlen(exact.text);
    return strncmp(name, exact.text, length) == 0 ? name + length : NULL;
}

static bool is_draft_ending(const char *ending) {
    return fnmatch(DRAFT_MARK "??????", ending, 0) == 0 ||
           fnmatch(DRAFT_MARK "??????"
                              "-journal",
                   ending, 0) == 0 ||
           fnmatch(".key" DRAFT_MARK "??????", ending, 0) == 0;
}

// This deletes the oldest backups, and the drafts of interrupted ones. It returns the newest's
// time, or 0.
static int64_t prune(const BackupSettings *settings) {
    struct dirent **files = NULL;
    int64_t newest_unix = 0;
    int backups = 0;
    for (int i = scandir(settings->folder.text, &files, NULL, alphasort) - 1; i >= 0; i--) {
        Path path = path_of("%s/%s", settings->folder.text, files[i]->d_name);
        time_t made = 0;
        const char *ending = after_backup_name(files[i]->d_name, &made);
        if (ending && is_draft_ending(ending)) {
            unlink(path.text);
        } else if (ending && !ending[0]) {
            backups++;
            if (backups == 1) {
                newest_unix = made;
            }
            if (backups > settings->keep) {
                unlink(path.text);
                unlink(path_of("%s.key", path.text).text);
            }
        }
        free(files[i]);
    }
    free(files);
    return newest_unix;
}

// The files say when the last was, so a restart neither brings one on nor puts it off.
static void back_up_if_due(void *data) {
    Job *job = data;
    const BackupSettings *settings = &job->settings;
    time_t now = time(NULL);
    job->newest_unix = prune(settings);
    if (now < job->newest_unix + settings->seconds) {
        return;
    }
    Path file = path_of("%s/%s", settings->folder.text, backup_name(now).text);
    Error error;
    if (directory_create(settings->folder.text, &error) &&
        backup_make(job->state_directory.text, job->key_file.text, file.text, &error)) {
        job->newest_unix = prune(settings);
        log_line("backed up to %s", file.text);
    } else {
        log_line("error: no backup was made: %s", error.text);
    }
}

void backup_schedule_poll(BackupSchedule *schedule, const Config *config) {
    const Job *done = task_result(schedule->task);
    if (done) {
        schedule->newest_unix = done->newest_unix;
        task_release(schedule->task);
        schedule->task = NULL;
    }
    if (config->backups.seconds && !schedule->task && time(NULL) >= schedule->next_unix) {
        schedule->next_unix = time(NULL) + min_int(config->backups.seconds, LONGEST_WAIT_SECONDS);
        Job job = {.settings = config->backups,
                   .state_directory = config->state_directory,
                   .key_file = config->key_file};
        schedule->task = task_start(back_up_if_due, NULL, &job, sizeof job);
    }
}
