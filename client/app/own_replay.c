#include "app/own_replay.h"

#include "replay/recording.h"

#include <errno.h>
#include <string.h>

bool own_replay_open(OwnReplay *replay, const char *path, Error *error) {
    *replay = (OwnReplay){fopen(path, "wxe"), path};
    return replay->file || FAIL(error, "cannot record to %s: %s", path, strerror(errno));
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
        remove(replay->path);
    }
    return !replay->fault.text[0] ||
           FAIL(error, "the recording in %s stops early: %s", replay->path, replay->fault.text);
}

void own_replay_note_snapshot(OwnReplay *replay, const Replica *replica, int seat) {
    if (replay->map_generation && replay->map_generation != replica->map_generation) {
        error_format(&replay->fault, "the server changed its map");
    }
    if (!is_recording(replay)) {
        return;
    }
    Bytes bytes = {0};
    if (!replay->map_generation) {
        replay->map_generation = replica->map_generation;
        recording_add_header(&bytes, &replica->space->map);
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
