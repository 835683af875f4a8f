#include "session/stream_reader.h"

#include "protocol/frame_codec.h"

Payload stream_take_unread(const Frames *frames, int64_t *position) {
    int64_t known = *position - frames->stream_position;
    if (known < 0 || known >= (int64_t)frames->payload.size) {
        return (Payload){0};
    }
    *position += (int64_t)frames->payload.size - known;
    return (Payload){frames->payload.data + known, frames->payload.size - (size_t)known};
}

void stream_reader_restart(StreamReader *reader, int64_t position) {
    reader->position = position;
    reader->unplayed.size = 0;
}

static void confirm_turns(const Replica *replica, const StreamListeners *listeners) {
    const World *world = &replica->match.world;
    for (int i = 0; i < replica->frame.count; i++) {
        const Event *event = &replica->frame.events[i];
        if (event->type != EVENT_TURN || event->snake >= world->snake_capacity ||
            !world->snakes[event->snake].alive) {
            continue;
        }
        Prediction *prediction = listeners->prediction_at(listeners->seats, event->snake);
        if (prediction) {
            prediction_confirm_turn(prediction, snake_head(&world->snakes[event->snake]).cell);
        }
    }
}

bool stream_reader_play(StreamReader *reader, const Frames *frames, Replica *replica,
                        const StreamListeners *listeners) {
    Payload unread = stream_take_unread(frames, &reader->position);
    if (unread.size == 0) {
        return true;
    }
    bytes_append(&reader->unplayed, unread.data, unread.size);
    Reader stream = reader_of(reader->unplayed.data, reader->unplayed.size);
    FrameResult result = FRAME_DECODED;
    while ((result = frame_decode(&stream, &replica->frame)) == FRAME_DECODED) {
        confirm_turns(replica, listeners);
        if (!match_apply_frame(&replica->match, &replica->frame)) {
            return false;
        }
        if (listeners->on_tick) {
            listeners->on_tick(listeners->context, replica);
        }
    }
    bytes_drop_front(&reader->unplayed, reader->unplayed.size - stream.left);
    return result == FRAME_INCOMPLETE;
}
