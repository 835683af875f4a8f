#include "load/bot_recorder.h"

#include "replay/recording.h"
#include "system/files.h"

enum { WRITE_BYTES = 4096 };

static Path current_path(const BotRecorder *recorder) {
    return recorder->files > 1 ? path_numbered(recorder->path, recorder->files)
                               : path_of("%s", recorder->path);
}

static void write_out(BotRecorder *recorder) {
    Error error;
    if (!recorder->failure.text[0] &&
        !file_append(current_path(recorder).text, recorder->unwritten.data,
                     recorder->unwritten.size, &error)) {
        recorder->failure = error;
    }
    recorder->unwritten.size = 0;
}

static void end_file(BotRecorder *recorder) {
    if (recorder->files) {
        recording_add_end(&recorder->unwritten);
        write_out(recorder);
    }
}

void bot_recorder_note_snapshot(BotRecorder *recorder, const Replica *replica, int seat) {
    if (!recorder->path || recorder->failure.text[0]) {
        return;
    }
    if (recorder->map_generation != replica->map_generation) {
        end_file(recorder);
        recorder->files++;
        recorder->map_generation = replica->map_generation;
        if (file_size(current_path(recorder).text) >= 0) {
            error_format(&recorder->failure, "%s exists already", current_path(recorder).text);
        }
        recording_add_header(&recorder->unwritten, &replica->match);
    }
    recording_add_snapshot(&recorder->unwritten, &replica->match, seat);
    write_out(recorder);
}

void bot_recorder_note_tick(BotRecorder *recorder, const Replica *replica) {
    if (recorder->files) {
        recording_add_frame(&recorder->unwritten, &replica->frame);
    }
    if (recorder->unwritten.size > WRITE_BYTES) {
        write_out(recorder);
    }
}

bool bot_recorder_close(BotRecorder *recorder, Error *error) {
    end_file(recorder);
    bytes_free(&recorder->unwritten);
    if (recorder->failure.text[0]) {
        return FAIL(error, "cannot record: %s", recorder->failure.text);
    }
    return true;
}
