#include "player_data/replay_recorder.h"

#include "replay/recording.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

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
    return path_of("%s/auto-%s-%s.replay", replay_directory().text, started, title);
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
    // Or each map that a host looked at would push a real game out of those that are kept.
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
