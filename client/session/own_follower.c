#include "session/own_follower.h"

#include "base/alloc.h"
#include "session/stream_reader.h"

#include <stdlib.h>

typedef struct {
    Follower follower;
    Key map_hash;
    StreamReader stream;
} OwnFollower;

static OwnFollower *own(const Session *session) {
    return (OwnFollower *)session->follower;
}

static bool find_map(Session *session) {
    return session->replica->space && key_equals(&own(session)->map_hash, &session->map_hash);
}

static bool load_map(Session *session, const Bytes *text, Error *error) {
    bool loaded = replica_load_map(session->replica, (Payload){text->data, text->size}, error);
    own(session)->map_hash = loaded ? session->map_hash : (Key){0};
    return loaded;
}

static bool take_snapshot(Session *session, int seat, int64_t position, Reader *snapshot) {
    (void)seat;
    stream_reader_restart(&own(session)->stream, position);
    return session->replica->space && replica_load_snapshot(session->replica, snapshot);
}

static Prediction *prediction_at(void *context, int seat) {
    Session *session = context;
    return seat == session->seat ? &session->prediction : NULL;
}

static bool take_frames(Session *session, const Frames *frames) {
    const SessionOptions *options = &session->options;
    return stream_reader_play(&own(session)->stream, frames, session->replica,
                              &(StreamListeners){.prediction_at = prediction_at,
                                                 .seats = session,
                                                 .on_tick = options->on_tick,
                                                 .context = options->context});
}

static void destroy(Session *session) {
    replica_free(session->replica);
    bytes_free(&own(session)->stream.unplayed);
    free(session->follower);
}

Follower *own_follower_create(void) {
    OwnFollower *created = alloc_zeroed(1, sizeof *created);
    created->follower = (Follower){.find_map = find_map,
                                   .load_map = load_map,
                                   .take_snapshot = take_snapshot,
                                   .take_frames = take_frames,
                                   .destroy = destroy};
    return &created->follower;
}
