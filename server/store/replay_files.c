#include "store/replay_files.h"

#include "base/alloc.h"
#include "system/files.h"
#include "system/log.h"
#include "system/worker.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// A replay that is being recorded grows every two seconds.
enum { STILL_RECORDING_SECONDS = 30, SECONDS_PER_DAY = 86400 };

struct ReplayFiles {
    Worker *worker;
    Path directory;
};

typedef struct {
    Job job;
    const Path *directory;
    char file_name[NAME_MAX + 1];
    Bytes data;
    Retention retention;
} ReplayFileJob;

ReplayFiles *replay_files_open(const char *directory) {
    ReplayFiles *files = alloc_zeroed(1, sizeof *files);
    *files = (ReplayFiles){worker_start("a replay", false), path_of("%s", directory)};
    return files;
}

void replay_files_close(ReplayFiles *files) {
    worker_stop(files->worker);
    free(files);
}

static bool append(Job *self, Error *error) {
    const ReplayFileJob *job = (ReplayFileJob *)self;
    return directory_create(job->directory->text, error) &&
           file_append(path_of("%s/%s", job->directory->text, job->file_name).text, job->data.data,
                       job->data.size, error);
}

static int is_own_replay(const struct dirent *entry) {
    return fnmatch("[0-9]???????T??????Z-arena+([0-9])-round+([0-9]).replay", entry->d_name,
                   FNM_EXTMATCH) == 0;
}

// A replay's name starts with its time.
static bool prune(Job *self, Error *error) {
    (void)error;
    const ReplayFileJob *job = (ReplayFileJob *)self;
    Retention keep = job->retention;
    struct dirent **entries = NULL;
    int64_t bytes = 0;
    int deleted = 0;
    for (int i = scandir(job->directory->text, &entries, is_own_replay, alphasort) - 1; i >= 0;
         i--) {
        Path path = path_of("%s/%s", job->directory->text, entries[i]->d_name);
        free(entries[i]);
        struct stat file;
        if (stat(path.text, &file) != 0) {
            continue;
        }
        int64_t age = time(NULL) - file.st_mtime;
        bytes += file.st_size;
        bool unwanted = (keep.days && age > (int64_t)keep.days * SECONDS_PER_DAY) ||
                        (keep.megabytes && bytes > (int64_t)keep.megabytes * 1000000);
        deleted += unwanted && age > STILL_RECORDING_SECONDS && unlink(path.text) == 0;
    }
    free(entries);
    if (deleted > 0) {
        log_line("deleted old replays: %d", deleted);
    }
    return true;
}

static void finish(Job *self, bool done) {
    (void)done;
    bytes_free(&((ReplayFileJob *)self)->data);
    free(self);
}

void replay_files_append(ReplayFiles *files, const char *file_name, Bytes *data) {
    ReplayFileJob *job = alloc_zeroed(1, sizeof *job);
    *job = (ReplayFileJob){{append, finish}, &files->directory, .data = *data};
    snprintf(job->file_name, sizeof job->file_name, "%s", file_name);
    *data = (Bytes){0};
    worker_add(files->worker, &job->job);
}

void replay_files_prune(ReplayFiles *files, Retention retention) {
    ReplayFileJob *job = alloc_zeroed(1, sizeof *job);
    *job = (ReplayFileJob){{prune, finish}, &files->directory, .retention = retention};
    worker_add(files->worker, &job->job);
}
