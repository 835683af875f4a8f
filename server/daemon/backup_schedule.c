#include "daemon/backup_schedule.h"

#include "base/numbers.h"
#include "server/backup.h"
#include "store/copies.h"
#include "store/database.h"
#include "system/text.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WAIT_SECONDS = 60 };

typedef struct {
    BackupSettings settings;
    Path state_directory;
    Path key_file;
    int64_t newest_unix;
    Error failure;
} Job;

static Text backup_name(time_t made) {
    Text name;
    strftime(name.text, sizeof name.text, BACKUP_NAME_FORMAT, gmtime_r(&made, &(struct tm){0}));
    return name;
}

// This returns what follows a backup's exact name at the start of `name`, or NULL. strptime() alone
// would also take blanks and missing zeros.
static const char *after_backup_name(const char *name, time_t *made) {
    struct tm utc = {0};
    if (!strptime(name, BACKUP_NAME_FORMAT, &utc)) {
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
// time, or 0. A file that is empty or from the future is no backup to rely on.
static int64_t prune(const BackupSettings *settings) {
    struct dirent **files = NULL;
    int64_t newest_unix = 0;
    int backups = 0;
    for (int i = scandir(settings->folder.text, &files, NULL, alphasort) - 1; i >= 0; i--) {
        Path path = path_of("%s/%s", settings->folder.text, files[i]->d_name);
        time_t made = 0;
        const char *ending = after_backup_name(files[i]->d_name, &made);
        bool is_backup = ending && !ending[0] && made <= time(NULL);
        if (ending && is_draft_ending(ending)) {
            unlink(path.text);
        } else if (is_backup && backups == settings->keep) {
            unlink(path.text);
            unlink(path_of("%s.key", path.text).text);
        } else if (is_backup && database_check_size(path.text, &(Error){0})) {
            backups++;
            if (backups == 1) {
                newest_unix = made;
            }
        }
        free(files[i]);
    }
    free(files);
    return newest_unix;
}

// A backup that filled the disk would stop the database itself.
static bool check_space(const Job *job, Error *error) {
    int64_t needed = 2 * file_size(path_of("%s/snakefold.db", job->state_directory.text).text);
    struct statvfs disk;
    if (statvfs(job->settings.folder.text, &disk) == 0 && disk.f_blocks > 0 &&
        (int64_t)disk.f_bavail * (int64_t)disk.f_frsize < needed) {
        return FAIL(error, "%s has less free space than twice the database's size",
                    job->settings.folder.text);
    }
    return true;
}

static bool make_backup(const Job *job, const char *file, Error *error) {
    const char *folder = job->settings.folder.text;
    if (!directory_create(folder, error) || !check_space(job, error)) {
        return false;
    }
    int lock = copies_lock(folder);
    bool made = backup_make(job->state_directory.text, job->key_file.text, file, error);
    copies_unlock(lock);
    return made;
}

// The files say when the last was, so a restart neither brings one on nor puts it off.
static void back_up_if_due(void *data) {
    Job *job = data;
    const BackupSettings *settings = &job->settings;
    job->newest_unix = prune(settings);
    time_t now = time(NULL);
    if (now < job->newest_unix + settings->seconds) {
        return;
    }
    Path file = path_of("%s/%s", settings->folder.text, backup_name(now).text);
    Error error;
    if (make_backup(job, file.text, &error)) {
        job->newest_unix = prune(settings);
        log_line("backed up to %s", file.text);
    } else {
        text_copy_printable(job->failure.text, sizeof job->failure.text, error.text);
        log_line("error: no backup was made: %s", error.text);
    }
}

void backup_schedule_poll(BackupSchedule *schedule, const Config *config) {
    const Job *done = task_result(schedule->task);
    if (done) {
        schedule->newest_unix = done->newest_unix;
        schedule->failure = done->failure;
        task_release(schedule->task);
        schedule->task = NULL;
    }
    if (!config->backups.seconds) {
        schedule->failure = (Error){0};
        return;
    }
    // A server that is only being tried out leaves no backup that nobody asked for.
    if (!schedule->next_unix && config->backups.is_by_default) {
        schedule->next_unix = time(NULL) + LONGEST_WAIT_SECONDS;
    }
    if (!schedule->task && time(NULL) >= schedule->next_unix) {
        schedule->next_unix = time(NULL) + min_int(config->backups.seconds, LONGEST_WAIT_SECONDS);
        Job job = {.settings = config->backups,
                   .state_directory = config->state_directory,
                   .key_file = config->key_file};
        schedule->task = task_start(back_up_if_due, NULL, &job, sizeof job);
    }
}

// The folder itself is not made, since whoever checks may not be the server's user.
bool backup_schedule_check(const BackupSettings *settings, Error *error) {
    if (!settings->seconds || !settings->has_own_folder) {
        return true;
    }
    Path nearest = settings->folder;
    while (access(nearest.text, F_OK) != 0 && strlen(nearest.text) > 1) {
        nearest = path_folder(nearest.text);
    }
    Path trial = path_of_draft(path_of("%s/", nearest.text).text);
    if (!mkdtemp(trial.text)) {
        return FAIL(error, "cannot write backups to %s: %s", settings->folder.text,
                    strerror(errno));
    }
    rmdir(trial.text);
    return true;
}
