#include "player_data/replay_recorder.h"

#include "base/alloc.h"
#include "replay/recording.h"
#include "system/translate.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// From its first write to its last, only the storage's thread uses it.
struct ReplayFile {
    Path path;
    bool automatic;
    FILE *stream;
    size_t size;
    // This is why it stopped early, or empty.
    Error fault;
};

typedef struct {
    ReplayFile *file;
    Bytes bytes;
    // This is set for the last write only.
    Error *report;
} Chunk;

Path replay_directory(void) {
    return path_for_user(USER_DATA, "replays");
}

// Both are of one length, so that one can be written over the other.
static const char AUTOMATIC_PREFIX[] = "auto";
static const char KEPT_PREFIX[] = "kept";

// A file that the player has renamed is theirs for good.
static bool is_named_by_game(const char *name, const char *prefix) {
    if (strncmp(name, prefix, strlen(prefix)) != 0) {
        return false;
    }
    name += strlen(prefix);
    int length = 0;
    sscanf(name, "-%*8[0-9]-%*6[0-9]-%n", &length);
    // The map's title follows, with an underscore for whatever is not a letter or a digit.
    const char *ending = name + length;
    while (isalnum((unsigned char)*ending) || *ending == '_') {
        ending++;
    }
    return length > 0 && strcmp(ending, ".replay") == 0;
}

static int is_automatic(const struct dirent *entry) {
    return is_named_by_game(entry->d_name, AUTOMATIC_PREFIX);
}

bool replay_is_automatic(const Path *file) {
    return is_named_by_game(strrchr(file->text, '/') + 1, AUTOMATIC_PREFIX);
}

bool replay_is_kept(const Path *file) {
    return is_named_by_game(strrchr(file->text, '/') + 1, KEPT_PREFIX);
}

bool replay_switch_keeping(Path *file, Error *error) {
    Path renamed = *file;
    char *name = strrchr(renamed.text, '/') + 1;
    memcpy(name, replay_is_kept(file) ? AUTOMATIC_PREFIX : KEPT_PREFIX, sizeof KEPT_PREFIX - 1);
    if (file_size(renamed.text) >= 0) {
        return FAIL(error, _("There is already a replay called %s."), name);
    }
    if (rename(file->text, renamed.text) != 0) {
        return FAIL(error, _("The replay cannot be renamed: %s"), strerror(errno));
    }
    *file = renamed;
    return true;
}

static void delete_oldest(const char *directory) {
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

static bool open_stream(ReplayFile *file, Error *error) {
    if (file->automatic && directory_create(replay_directory().text, error)) {
        delete_oldest(replay_directory().text);
    }
    // Two games can start in one second.
    int stem = (int)(strlen(file->path.text) - strlen(".replay"));
    for (int number = 2; file->automatic && file_size(file->path.text) >= 0; number++) {
        file->path = path_of("%.*s_%d.replay", stem, file->path.text, number);
    }
    file->stream = fopen(file->path.text, "wxe");
    if (!file->stream) {
        return FAIL(error, _("cannot record to %s: %s"), file->path.text, strerror(errno));
    }
    return true;
}

ReplayFile *replay_file_open_later(const char *path, bool automatic) {
    ReplayFile *file = alloc_zeroed(1, sizeof *file);
    *file = (ReplayFile){.path = path_of("%s", path), .automatic = automatic};
    return file;
}

ReplayFile *replay_file_open_now(const char *path, Error *error) {
    ReplayFile *file = replay_file_open_later(path, false);
    if (!open_stream(file, error)) {
        free(file);
        return NULL;
    }
    return file;
}

static void append(ReplayFile *file, const Bytes *bytes) {
    if (file->fault.text[0]) {
        return;
    }
    if (!file->stream && !open_stream(file, &file->fault)) {
        return;
    }
    file->size += bytes->size;
    if (file->size > REPLAY_MOST_BYTES) {
        error_format(&file->fault, _("it reached the limit of %d bytes"), REPLAY_MOST_BYTES);
    } else if (fwrite(bytes->data, bytes->size, 1, file->stream) != 1 ||
               fflush(file->stream) != 0) {
        error_format(&file->fault, "%s", strerror(errno));
    }
}

static bool write_chunk(void *data, Error *error) {
    const Chunk *chunk = data;
    ReplayFile *file = chunk->file;
    if (!chunk->report || file->size > 0) {
        append(file, &chunk->bytes);
    }
    if (chunk->report && file->stream) {
        if (fclose(file->stream) != 0) {
            error_format(&file->fault, "%s", strerror(errno));
        }
        if (file->size == 0) {
            remove(file->path.text);
        }
    }
    *error = file->fault;
    return !file->fault.text[0];
}

static void finish_chunk(void *data, const Error *failure) {
    Chunk *chunk = data;
    bytes_free(&chunk->bytes);
    if (chunk->report && failure) {
        error_format(chunk->report, _("the recording in %s stops early: %s"),
                     chunk->file->path.text, failure->text);
    }
    if (chunk->report) {
        free(chunk->file);
    }
}

void replay_file_write(ReplayFile *file, Storage *storage, Bytes bytes) {
    storage_add(storage, write_chunk, finish_chunk, &(Chunk){.file = file, .bytes = bytes},
                sizeof(Chunk));
}

void replay_file_close(ReplayFile *file, Storage *storage, Error *report) {
    Chunk last = {.file = file, .report = report};
    recording_add_end(&last.bytes);
    storage_add(storage, write_chunk, finish_chunk, &last, sizeof last);
}

bool replay_recorder_open(ReplayRecorder *recorder, const char *path, Error *error) {
    recorder->automatic = false;
    recorder->first_path = path_of("%s", path);
    recorder->file = replay_file_open_now(path, error);
    return recorder->file;
}

void replay_recorder_close(ReplayRecorder *recorder) {
    if (recorder->file) {
        replay_file_close(recorder->file, recorder->storage, recorder->report);
    }
    recorder->file = NULL;
}

static Path automatic_path(const Map *map) {
    char started[32];
    char title[33] = "";
    strftime(started, sizeof started, "%Y%m%d-%H%M%S",
             localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    for (size_t i = 0; map->name[i] && i + 1 < sizeof title; i++) {
        title[i] = isalnum((unsigned char)map->name[i]) ? map->name[i] : '_';
    }
    return path_of("%s/%s-%s-%s.replay", replay_directory().text, AUTOMATIC_PREFIX, started, title);
}

static void start_next_file(ReplayRecorder *recorder, const Map *map) {
    replay_recorder_close(recorder);
    if (recorder->automatic) {
        recorder->file = replay_file_open_later(automatic_path(map).text, true);
    } else if (recorder->first_path.text[0]) {
        recorder->later_files++;
        Path path = path_numbered(recorder->first_path.text, recorder->later_files + 1);
        recorder->file = replay_file_open_later(path.text, false);
    }
}

void replay_recorder_note_snapshot(ReplayRecorder *recorder, const Replica *replica, int seat) {
    bool new_map = recorder->map_generation != replica->map_generation;
    // A file waits for a round to start. Otherwise each map that a host looked at would push a real
    // game out of those that are kept.
    recorder->awaits_round = new_map && recorder->automatic && !replica->match.playing;
    if (recorder->awaits_round) {
        replay_recorder_close(recorder);
        recorder->map_generation = 0;
        return;
    }
    if (new_map && (recorder->automatic || recorder->map_generation)) {
        start_next_file(recorder, &replica->space->map);
    }
    if (!recorder->file) {
        return;
    }
    Bytes bytes = {0};
    if (new_map) {
        recorder->map_generation = replica->map_generation;
        recording_add_header(&bytes, &replica->match);
    }
    recording_add_snapshot(&bytes, &replica->match, seat);
    replay_file_write(recorder->file, recorder->storage, bytes);
}

void replay_recorder_note_tick(ReplayRecorder *recorder, const Replica *replica, int seat) {
    if (recorder->awaits_round && replica->match.playing) {
        replay_recorder_note_snapshot(recorder, replica, seat);
    } else if (recorder->file) {
        Bytes bytes = {0};
        recording_add_frame(&bytes, &replica->frame);
        replay_file_write(recorder->file, recorder->storage, bytes);
    }
}
