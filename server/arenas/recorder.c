#include "arenas/recorder.h"

#include "replay/recording.h"

#include <stdio.h>
#include <time.h>

// A crash loses no more than this.
enum { SECONDS_BETWEEN_SAVES = 2 };

static void start(Recorder *recorder, int arena, const Match *match) {
    struct tm utc;
    char started[32];
    strftime(started, sizeof started, "%Y%m%dT%H%M%SZ", gmtime_r(&(time_t){time(NULL)}, &utc));
    snprintf(recorder->file_name, sizeof recorder->file_name, "%s-arena%d-round%d.replay", started,
             arena, match->round);
    recording_add_header(&recorder->unsaved, match);
    recording_add_snapshot(&recorder->unsaved, match, SNAKE_NONE);
    recorder->recording = true;
    recorder->saved_bytes = 0;
}

static void save(Recorder *recorder, Store *store) {
    int64_t offset = recorder->saved_bytes;
    recorder->saved_bytes += (int64_t)recorder->unsaved.size;
    replay_files_append(store_replays(store), recorder->file_name, offset, &recorder->unsaved);
}

void recorder_note_tick(Recorder *recorder, int arena, const Match *match, const Frame *frame,
                        Store *store) {
    if (recorder->recording) {
        recording_add_frame(&recorder->unsaved, frame);
    } else if (match->playing && match_rules(match)->has_rounds) {
        start(recorder, arena, match);
    }
    Tick ticks_between_saves = (Tick)SECONDS_BETWEEN_SAVES * match_ticks_per_second(match);
    if (!match->playing) {
        recorder_stop(recorder, store);
    } else if (recorder->recording && match->world.tick % ticks_between_saves == 0) {
        save(recorder, store);
    }
}

void recorder_stop(Recorder *recorder, Store *store) {
    if (recorder->recording) {
        recording_add_end(&recorder->unsaved);
        save(recorder, store);
    }
    recorder->recording = false;
}
