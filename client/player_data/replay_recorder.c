#include "player_data/replay_recorder.h"

#include "replay/recording.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

Path replay_recorder_directory(void) {
    return path_for_user(USER_DATA, "replays");
}

static bool open_file(ReplayRecorder *recorder, Path path, Error *error) {
    recorder->file = fopen(path.text, "wxe");
    recorder->path = path;
    recorder->files++;
    recorder->size = 0;
    return recorder->file || FAIL(error, "cannot record to %s: %s", path.text, strerror(errno));
}

bool replay_recorder_open(ReplayRecorder *recorder, const char *path, Error *error) {
    *recorder = (ReplayRecorder){.first_path = path_of("%s", path)};
    return open_file(recorder, recorder->first_path, error);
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

static Path next_path(ReplayRecorder *recorder, const Map *map) {
    if (!recorder->automatic) {
        const char *first = recorder->first_path.text;
        const char *dot = strrchr(first, '.');
        const char *ending = dot && !strchr(dot, '/') ? dot : first + strlen(first);
        return path_of("%.*s-%d%s", (int)(ending - first), first, recorder->files + 1, ending);
    }
    char started[32];
    char title[33] = "";
    strftime(started, sizeof started, "%Y%m%d-%H%M%S",
             localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    for (size_t i = 0; map->name[i] && i + 1 < sizeof title; i++) {
        title[i] = isalnum((unsigned char)map->name[i]) ? map->name[i] : '_';
    }
    Path directory = replay_recorder_directory();
    directory_create(directory.text, &recorder->fault);
    make_room(directory.text);
    return path_of("%s/auto-%s-%s.replay", directory.text, started, title);
}

static bool is_recording(const ReplayRecorder *recorder) {
    return recorder->file && !recorder->fault.text[0];
}

// Frees `bytes`.
static void save(ReplayRecorder *recorder, Bytes *bytes) {
    recorder->size += bytes->size;
    if (recorder->size > REPLAY_MOST_BYTES) {
        error_format(&recorder->fault, "it reached the limit of %d bytes", REPLAY_MOST_BYTES);
    } else if (fwrite(bytes->data, bytes->size, 1, recorder->file) != 1 ||
               fflush(recorder->file) != 0) {
        error_format(&recorder->fault, "%s", strerror(errno));
    }
    bytes_free(bytes);
}

bool replay_recorder_close(ReplayRecorder *recorder, Error *error) {
    if (is_recording(recorder) && recorder->size > 0) {
        Bytes end = {0};
        recording_add_end(&end);
        save(recorder, &end);
    }
    if (recorder->file && fclose(recorder->file) != 0) {
        error_format(&recorder->fault, "%s", strerror(errno));
    }
    if (recorder->file && recorder->size == 0) {
        remove(recorder->path.text);
    }
    recorder->file = NULL;
    return !recorder->fault.text[0] || FAIL(error, "the recording in %s stops early: %s",
                                            recorder->path.text, recorder->fault.text);
}

void replay_recorder_note_snapshot(ReplayRecorder *recorder, const Replica *replica, int seat) {
    bool new_map = recorder->map_generation != replica->map_generation;
    Error error;
    if (new_map && (recorder->automatic || recorder->size > 0) &&
        replay_recorder_close(recorder, &error)) {
        open_file(recorder, next_path(recorder, &replica->space->map), &recorder->fault);
    }
    if (!is_recording(recorder)) {
        return;
    }
    Bytes bytes = {0};
    if (new_map) {
        recorder->map_generation = replica->map_generation;
        recording_add_header(&bytes, match);
    }
    recording_add_snapshot(&bytes, &replica->match, seat);
    save(recorder, &bytes);
}

void replay_recorder_note_tick(ReplayRecorder *recorder, const Replica *replica) {
    if (is_recording(recorder)) {
        Bytes bytes = {0};
        recording_add_frame(&bytes, &replica->frame);
        save(recorder, &bytes);
    }
}
