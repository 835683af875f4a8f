#include "store/replay_files.h"

#include "base/alloc.h"
#include "system/files.h"
#include "system/log.h"
#include "system/worker.h"

#include <dirent.h>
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
    // This is empty unless the latest write failed. Only the worker uses it.
    Error last_error;
};

typedef struct {
    Job job;
    ReplayFiles *files;
    char file_name[NAME_MAX + 1];
    int64_t offset;
    Bytes data;
    Retention retention;
} ReplayFileJob;

ReplayFiles *replay_files_open(const char *directory) {
    ReplayFiles *files = alloc_zeroed(1, sizeof *files);
    files->worker = worker_start("a replay", false);
    files->directory = path_of("%s", directory);
    return files;
}

void replay_files_close(ReplayFiles *files) {
    worker_stop(files->worker);
    free(files);
}

static bool write_part(const ReplayFileJob *job, const char *path, Error *error) {
    if (!directory_create(job->files->directory.text, error)) {
        return false;
    }
    return file_append(path, job->data.data, job->data.size, error);
}

static bool append(Job *self, Error *error) {
    const ReplayFileJob *job = (ReplayFileJob *)self;
    ReplayFiles *files = job->files;
    Path path = path_of("%s/%s", files->directory.text, job->file_name);
    // After a part that was lost, the rest would make the whole file unreadable.
    if (job->offset == 0 || file_size(path.text) == job->offset) {
        files->last_error = (Error){0};
        bool written = write_part(job, path.text, &files->last_error);
        if (!written && file_size(path.text) == 0) {
            unlink(path.text);
        }
    }
    *error = files->last_error;
    return !error->text[0];
}

static int is_own_replay(const struct dirent *entry) {
    int length = 0;
    sscanf(entry->d_name, "%*8[0-9]T%*6[0-9]Z-arena%*[0-9]-round%*[0-9].replay%n", &length);
    return length > 0 && !entry->d_name[length];
}

// A replay's name starts with its time, so going backwards through the names finds the newest
// first.
static bool prune(Job *self, Error *error) {
    (void)error;
    const ReplayFileJob *job = (ReplayFileJob *)self;
    Retention keep = job->retention;
    struct dirent **entries = NULL;
    int64_t bytes = 0;
    int deleted = 0;
    int count = scandir(job->files->directory.text, &entries, is_own_replay, alphasort);
    for (int i = count - 1; i >= 0; i--) {
        Path path = path_of("%s/%s", job->files->directory.text, entries[i]->d_name);
        free(entries[i]);
        struct stat file;
        if (stat(path.text, &file) != 0) {
            continue;
        }
        int64_t age = time(NULL) - file.st_mtime;
        bytes += file.st_size;
        bool unwanted = (keep.days && age > (int64_t)keep.days * SECONDS_PER_DAY) ||
                        (keep.megabytes && bytes > (int64_t)keep.megabytes * 1000000);
        if (!unwanted || age <= STILL_RECORDING_SECONDS) {
            continue;
        }
        if (unlink(path.text) == 0) {
            deleted++;
        }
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

void replay_files_append(ReplayFiles *files, const char *file_name, int64_t offset, Bytes *data) {
    ReplayFileJob *job = alloc_zeroed(1, sizeof *job);
    *job = (ReplayFileJob){
        .job = {.run = append, .finish = finish}, .files = files, .offset = offset, .data = *data};
    snprintf(job->file_name, sizeof job->file_name, "%s", file_name);
    *data = (Bytes){0};
    worker_add(files->worker, &job->job);
}

void replay_files_prune(ReplayFiles *files, Retention retention) {
    ReplayFileJob *job = alloc_zeroed(1, sizeof *job);
    *job = (ReplayFileJob){
        .job = {.run = prune, .finish = finish}, .files = files, .retention = retention};
    worker_add(files->worker, &job->job);
}
