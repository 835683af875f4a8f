#include "daemon/backup_schedule.h"

#include "base/numbers.h"
#include "server/backup.h"

#include <dirent.h>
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

// Deletes the oldest, and what an interrupted one left. Returns the newest's time, or 0.
static int64_t prune(const BackupSettings *settings) {
    struct dirent **files = NULL;
    struct tm utc = {0};
    int kept = 0;
    for (int i = scandir(settings->folder.text, &files, NULL, alphasort) - 1; i >= 0; i--) {
        const char *name = files[i]->d_name;
        // Only what has just such a name is ever deleted.
        struct tm made = {0};
        const char *ending = strptime(name, NAME_FORMAT, &made);
        bool is_backup = ending && !ending[0];
        if (is_backup && kept++ == 0) {
            utc = made;
        }
        if (is_backup ? kept > settings->keep
                      : ending && ending[0] == '.' && strlen(ending) == strlen(".XXXXXX")) {
            unlink(path_of("%s/%s", settings->folder.text, name).text);
            unlink(path_of("%s/%s.key", settings->folder.text, name).text);
        }
        free(files[i]);
    }
    free(files);
    return kept ? timegm(&utc) : 0;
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
    char name[64];
    strftime(name, sizeof name, NAME_FORMAT, gmtime_r(&now, &(struct tm){0}));
    Path file = path_of("%s/%s", settings->folder.text, name);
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
        schedule->task = task_start(
            back_up_if_due, NULL,
            &(Job){config->backups, config->state_directory, config->key_file}, sizeof(Job));
    }
}
