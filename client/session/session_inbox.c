#include "session/session_inbox.h"

static void receive_map(Session *session) {
    Error error;
    session->in_step = false;
    if (!replica_load_map(&session->replica,
                          (Payload){session->document.data, session->document.size}, &error)) {
        error_format(&error, "The server sent a map that this game cannot read (%s).", error.text);
        session_end(session, error.text);
        return;
    }
    session_send(session, &(Message){.type = MESSAGE_WANT_SNAPSHOT});
}

static bool receive_snapshot(Session *session) {
    Reader reader = reader_of(session->document.data, session->document.size);
    int seat = reader_int(&reader, WORLD_MOST_SNAKES) - 1;
    int64_t position = reader_varint(&reader, MOST_STREAM_POSITION);
    if (!session->replica.space || !replica_load_snapshot(&session->replica, &reader)) {
        return false;
    }
    bool seat_exists = seat < session->replica.match.world.snake_capacity;
    session->seat = seat_exists ? seat : SNAKE_NONE;
    session->stream_position = position;
    session->unplayed.size = 0;
    session->in_step = true;
    return seat_exists;
}

static bool receive_piece(Session *session, const Piece *piece) {
    if (session->document.size + piece->payload.size > DOCUMENT_MOST_BYTES) {
        return false;
    }
    bytes_append(&session->document, piece->payload.data, piece->payload.size);
    if (!piece->last) {
        return true;
    }
    bool good = true;
    if (piece->kind == DOCUMENT_MAP) {
        receive_map(session);
    } else {
        good = receive_snapshot(session);
    }
    bytes_free(&session->document);
    return good;
}

static void confirm_own_turn(Session *session, const Frame *frame) {
    const World *world = &session->replica.match.world;
    for (int i = 0; i < frame->count; i++) {
        const Event *event = &frame->events[i];
        if (event->type == EVENT_TURN && event->snake == session->seat &&
            world->snakes[session->seat].alive) {
            prediction_confirm_turn(&session->prediction,
                                    snake_head(&world->snakes[session->seat]).cell);
        }
    }
}

// Returns false when the match no longer follows the server's.
static bool play_frames(Session *session) {
    Replica *replica = &session->replica;
    Reader stream = reader_of(session->unplayed.data, session->unplayed.size);
    FrameResult result = FRAME_DECODED;
    while ((result = frame_decode(&stream, &replica->frame)) == FRAME_DECODED) {
        confirm_own_turn(session, &replica->frame);
        if (!match_apply_frame(&replica->match, &replica->frame)) {
            return false;
        }
        if (session->options.on_tick) {
            session->options.on_tick(session->options.context, &replica->match);
        }
    }
    bytes_drop_front(&session->unplayed, session->unplayed.size - stream.left);
    return result == FRAME_INCOMPLETE;
}

static void receive_frames(Session *session, const Frames *frames, Nanos now) {
    sync_clock_observe(&session->clock, frames, now);
    int64_t known = session->stream_position - frames->stream_position;
    if (session->in_step && known >= 0 && known < (int64_t)frames->payload.size) {
        size_t fresh = frames->payload.size - (size_t)known;
        bytes_append(&session->unplayed, frames->payload.data + known, fresh);
        session->stream_position += (int64_t)fresh;
        session->next_input = now;
        if (!play_frames(session)) {
            session->in_step = false;
            session->desyncs++;
            session_send(session, &(Message){.type = MESSAGE_WANT_SNAPSHOT});
        }
    }
    prediction_acknowledge(&session->prediction, frames,
                           session->in_step && session->replica.match.world.tick >= frames->tick);
}

static bool handle(Session *session, const Message *message, Nanos now) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        if (session->state != SESSION_CONNECTING ||
            message->welcome.version < PROTOCOL_OLDEST_VERSION ||
            message->welcome.version > PROTOCOL_NEWEST_VERSION) {
            return false;
        }
        session->state = SESSION_LOADING;
        session_send(session, &(Message){.type = MESSAGE_WANT_MAP});
        return true;
    case MESSAGE_FAREWELL:
        session_end(session, message->farewell.sentence);
        return true;
    case MESSAGE_PIECE:
        return session->state != SESSION_CONNECTING && receive_piece(session, &message->piece);
    case MESSAGE_FRAMES:
        receive_frames(session, &message->frames, now);
        return true;
    default:
        return true;
    }
}

void session_receive(Session *session, Payload payload, Nanos now) {
    Message message;
    if (!message_decode(payload.data, payload.size, &message) || !handle(session, &message, now)) {
        session_end(session, "The server sent something that this game cannot understand.");
    }
}
