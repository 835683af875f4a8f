#include "replay/recording.h"

#include "mapfile/map_text.h"
#include "protocol/frame_codec.h"
#include "protocol/snapshot_codec.h"

#include <string.h>

// This frees `body`.
static void add_sized(Bytes *out, Bytes *body) {
    bytes_put_varint(out, body->size);
    bytes_append(out, body->data, body->size);
    bytes_free(body);
}

void recording_add_header(Bytes *out, const Match *match) {
    bytes_append(out, REPLAY_MARK, strlen(REPLAY_MARK));
    bytes_put_varint(out, REPLAY_VERSION);
    Bytes text = {0};
    map_write(&match->world.space->map, &text);
    add_sized(out, &text);
}

void recording_add_snapshot(Bytes *out, const Match *match, int seat) {
    bytes_put_fixed(out, RECORD_SNAPSHOT, 1);
    Bytes body = {0};
    bytes_put_varint(&body, seat + 1);
    snapshot_encode(match, &body);
    add_sized(out, &body);
}

void recording_add_frame(Bytes *out, const Frame *frame) {
    bytes_put_fixed(out, RECORD_FRAME, 1);
    frame_encode(frame, out);
}

void recording_add_end(Bytes *out) {
    bytes_append(out, REPLAY_END_MARK, strlen(REPLAY_END_MARK));
}
