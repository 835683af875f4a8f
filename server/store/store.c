#include "store/store.h"

#include "base/alloc.h"
#include "system/files.h"
#include "system/log.h"
#include "system/worker.h"

#include <stdio.h>
#include <stdlib.h>

struct Store {
    sqlite3 *database;
    Worker *database_worker;
    // A worker of their own, so that a locked database does not hold replays up. Or NULL.
    Worker *replay_worker;
    Path replay_directory;
};

typedef struct {
    Job job;
    sqlite3 *database;
    RoundResult round;
} RoundJob;

typedef struct {
    Job job;
    sqlite3 *database;
    char name[NAME_CAPACITY];
    Key owner;
} NameJob;

typedef struct {
    Job job;
    Path path;
    Bytes data;
} ReplayJob;

Store *store_start(sqlite3 *database, const char *replay_directory) {
    Store *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    store->database_worker = worker_start("the database", true);
    if (replay_directory) {
        store->replay_worker = worker_start("a replay", false);
        store->replay_directory = path_of("%s", replay_directory);
    }
    return store;
}

static bool write_round(Job *self, Error *error) {
    const RoundJob *job = (RoundJob *)self;
    return database_write_round(job->database, &job->round, error);
}

static void finish_round(Job *self, bool done) {
    const RoundResult *round = &((RoundJob *)self)->round;
    for (int i = 0; !done && i < round->player_count; i++) {
        log_line("error: unsaved result on %s: place %d, score %d: %s", round->map, i + 1,
                 round->players[i].tally.score, round->players[i].profile.name);
    }
    free(round->players);
    free(self);
}

void store_add_round(Store *store, const RoundResult *round) {
    RoundJob *job = alloc_zeroed(1, sizeof *job);
    *job = (RoundJob){{write_round, finish_round}, store->database, *round};
    worker_add(store->database_worker, &job->job);
}

static bool write_name(Job *self, Error *error) {
    const NameJob *job = (NameJob *)self;
    return database_write_name(job->database, job->name, &job->owner, error);
}

static void finish_name(Job *self, bool done) {
    const NameJob *job = (NameJob *)self;
    if (!done) {
        log_line("error: unsaved name of key %s: %s", key_text(&job->owner).text, job->name);
    }
    free(self);
}

void store_add_name(Store *store, const char *name, const Key *owner) {
    NameJob *job = alloc_zeroed(1, sizeof *job);
    *job = (NameJob){{write_name, finish_name}, store->database, .owner = *owner};
    snprintf(job->name, sizeof job->name, "%s", name);
    worker_add(store->database_worker, &job->job);
}

bool store_keeps_replays(const Store *store) {
    return store->replay_worker != NULL;
}

static bool write_replay(Job *self, Error *error) {
    const ReplayJob *job = (ReplayJob *)self;
    return file_append(job->path.text, job->data.data, job->data.size, error);
}

static void finish_replay(Job *self, bool done) {
    (void)done;
    bytes_free(&((ReplayJob *)self)->data);
    free(self);
}

void store_add_to_replay(Store *store, const char *file_name, Bytes *data) {
    ReplayJob *job = alloc_zeroed(1, sizeof *job);
    *job = (ReplayJob){{write_replay, finish_replay},
                       path_of("%s/%s", store->replay_directory.text, file_name),
                       *data};
    *data = (Bytes){0};
    worker_add(store->replay_worker, &job->job);
}

bool store_stop(Store *store) {
    if (store->replay_worker) {
        worker_stop(store->replay_worker);
    }
    bool all_written = worker_stop(store->database_worker);
    sqlite3_close(store->database);
    free(store);
    return all_written;
}
