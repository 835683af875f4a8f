#include "player_data/own_replay.h"

#include "replay/recording.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

Path own_replay_directory(void) {
    return path_for_user(USER_DATA, "replays");
}

static bool open_file(OwnReplay *replay, Path path, Error *error) {
    replay->file = fopen(path.text, "wxe");
    replay->path = path;
    replay->files++;
    replay->size = 0;
    return replay->file || FAIL(error, "cannot record to %s: %s", path.text, strerror(errno));
}

bool own_replay_open(OwnReplay *replay, const char *path, Error *error) {
    *replay = (OwnReplay){.first_path = path_of("%s", path)};
    return open_file(replay, replay->first_path, error);
}

// Renaming a file keeps it for good.
static int is_automatic(const struct dirent *entry) {
    return fnmatch("auto-????????"
                   "-??????"
                   "-*.replay",
                   entry->d_name, 0) == 0;
}

static void make_room(const char *directory) {
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, is_automatic, alphasort);
    for (int i = 0; i < count; i++) {
        if (count - i >= MOST_AUTOMATIC_REPLAYS) {
            remove(path_of("%s/%s", directory, entries[i]->d_name).text);
        }
        free(entries[i]);
    }
    free(entries);
}

static Path next_path(OwnReplay *replay, const Map *map) {
    if (!replay->automatic) {
        const char *first = replay->first_path.text;
        const char *dot = strrchr(first, '.');
        const char *ending = dot && !strchr(dot, '/') ? dot : first + strlen(first);
        return path_of("%.*s-%d%s", (int)(ending - first), first, replay->files + 1, ending);
    }
    char started[32];
    char title[33] = "";
    strftime(started, sizeof started, "%Y%m%d-%H%M%S",
             localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    for (size_t i = 0; map->name[i] && i + 1 < sizeof title; i++) {
        title[i] = isalnum((unsigned char)map->name[i]) ? map->name[i] : '_';
    }
    Path directory = own_replay_directory();
    directory_create(directory.text, &replay->fault);
    make_room(directory.text);
    return path_of("%s/auto-%s-%s.replay", directory.text, started, title);
}

static bool is_recording(const OwnReplay *replay) {
    return replay->file && !replay->fault.text[0];
}

// Frees `bytes`.
static void save(OwnReplay *replay, Bytes *bytes) {
    replay->size += bytes->size;
    if (replay->size > REPLAY_MOST_BYTES) {
        error_format(&replay->fault, "it reached the limit of %d bytes", REPLAY_MOST_BYTES);
    } else if (fwrite(bytes->data, bytes->size, 1, replay->file) != 1 ||
               fflush(replay->file) != 0) {
        error_format(&replay->fault, "%s", strerror(errno));
    }
    bytes_free(bytes);
}

bool own_replay_close(OwnReplay *replay, Error *error) {
    if (is_recording(replay) && replay->size > 0) {
        Bytes end = {0};
        recording_add_end(&end);
        save(replay, &end);
    }
    if (replay->file && fclose(replay->file) != 0) {
        error_format(&replay->fault, "%s", strerror(errno));
    }
    if (replay->file && replay->size == 0) {
        remove(replay->path.text);
    }
    replay->file = NULL;
    return !replay->fault.text[0] || FAIL(error, "the recording in %s stops early: %s",
                                          replay->path.text, replay->fault.text);
}

void own_replay_note_snapshot(OwnReplay *replay, const Replica *replica, int seat) {
    bool new_map = replay->map_generation != replica->map_generation;
    Error error;
    if (new_map && (replay->automatic || replay->size > 0) && own_replay_close(replay, &error)) {
        open_file(replay, next_path(replay, &replica->space->map), &replay->fault);
    }
    if (!is_recording(replay)) {
        return;
    }
    Bytes bytes = {0};
    if (new_map) {
        replay->map_generation = replica->map_generation;
        recording_add_header(&bytes, &replica->match);
    }
    recording_add_snapshot(&bytes, &replica->match, seat);
    save(replay, &bytes);
}

void own_replay_note_tick(OwnReplay *replay, const Replica *replica) {
    if (is_recording(replay)) {
        Bytes bytes = {0};
        recording_add_frame(&bytes, &replica->frame);
        save(replay, &bytes);
    }
}
