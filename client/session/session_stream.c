#include "session/session_stream.h"

#include "session/session_inbox.h"

enum { MOST_BYTES_LEFT_UNACKNOWLEDGED = 32 };

void session_give_up_seat(Session *session) {
    if (session->shared && session->seat != SNAKE_NONE &&
        session->shared->predictions[session->seat] == &session->prediction) {
        session->shared->predictions[session->seat] = NULL;
    }
}

void session_drop_shared(Session *session) {
    session_give_up_seat(session);
    shared_matches_leave(session->options.sharing, session->shared);
    session->shared = NULL;
}

static bool load_snapshot(Session *session, int64_t position, Reader *snapshot) {
    if (!session->options.sharing) {
        return session->replica.space && replica_load_snapshot(&session->replica, snapshot);
    }
    SharedMatch *match = session->shared_map
                             ? shared_matches_enter(session->options.sharing, session->shared_map,
                                                    session->arena, position, snapshot)
                             : NULL;
    session_drop_shared(session);
    session->shared = match;
    return match != NULL;
}

bool session_take_snapshot(Session *session) {
    Reader reader = reader_of(session->document.data, session->document.size);
    int seat = reader_int(&reader, WORLD_MOST_SNAKES) - 1;
    int64_t position = reader_varint(&reader, MOST_STREAM_POSITION);
    if (!load_snapshot(session, position, &reader)) {
        return false;
    }
    bool seat_exists = seat < session_replica(session)->match.world.snake_capacity;
    session->seat = seat_exists ? seat : SNAKE_NONE;
    session->stream_position = position;
    session->unplayed.size = 0;
    session->in_step = true;
    if (session->shared && session->seat != SNAKE_NONE) {
        session->shared->predictions[session->seat] = &session->prediction;
    }
    if (session->options.on_snapshot && !session->shared) {
        session->options.on_snapshot(session->options.context, &session->replica, session->seat);
    }
    return seat_exists;
}

static void confirm_turns(Session *session, const Replica *replica) {
    for (int i = 0; i < replica->frame.count; i++) {
        const Event *event = &replica->frame.events[i];
        const World *world = &replica->match.world;
        if (event->type != EVENT_TURN || event->snake >= world->snake_capacity ||
            !world->snakes[event->snake].alive) {
            continue;
        }
        Prediction *own = event->snake == session->seat ? &session->prediction : NULL;
        Prediction *prediction = session->shared ? session->shared->predictions[event->snake] : own;
        if (prediction) {
            prediction_confirm_turn(prediction, snake_head(&world->snakes[event->snake]).cell);
        }
    }
}

// Returns false when the match no longer follows the server's.
static bool play_frames(Session *session, Replica *replica, Bytes *unplayed) {
    Reader stream = reader_of(unplayed->data, unplayed->size);
    FrameResult result = FRAME_DECODED;
    while ((result = frame_decode(&stream, &replica->frame)) == FRAME_DECODED) {
        confirm_turns(session, replica);
        if (!match_apply_frame(&replica->match, &replica->frame)) {
            return false;
        }
        if (session->options.on_tick && !session->shared) {
            session->options.on_tick(session->options.context, replica);
        }
    }
    bytes_drop_front(unplayed, unplayed->size - stream.left);
    return result == FRAME_INCOMPLETE;
}

// The part of the packet that carries a stream on from `position`, which it moves to the end.
static Payload take_update(const Frames *frames, int64_t *position) {
    int64_t known = *position - frames->stream_position;
    if (known < 0 || known >= (int64_t)frames->payload.size) {
        return (Payload){0};
    }
    *position += (int64_t)frames->payload.size - known;
    return (Payload){frames->payload.data + known, frames->payload.size - (size_t)known};
}

static bool follow_stream(Session *session, const Frames *frames) {
    Payload news = take_update(frames, &session->stream_position);
    SharedMatch *shared = session->shared;
    if (!shared && news.size == 0) {
        return true;
    }
    if (!shared) {
        bytes_append(&session->unplayed, news.data, news.size);
        return play_frames(session, &session->replica, &session->unplayed);
    }
    news = take_update(frames, &shared->position);
    if (shared->in_step && news.size > 0) {
        bytes_append(&shared->unplayed, news.data, news.size);
        shared->in_step = play_frames(session, &shared->replica, &shared->unplayed);
    }
    return shared->in_step;
}

void session_take_frames(Session *session, const Frames *frames, Nanos now) {
    // The fast channel can overtake the snapshot.
    if (session->state != SESSION_PLAYING && !session->in_step) {
        return;
    }
    if (!session->paused && frames->tick > session->held_at) {
        Timing timing = sync_clock_observe(&session->clock, frames, now);
        if (session->options.on_timing) {
            session->options.on_timing(session->options.context, timing);
        }
    }
    int64_t before = session->stream_position;
    if (session->in_step && !follow_stream(session, frames)) {
        session->in_step = false;
        session->desyncs++;
        session_want(session, MESSAGE_WANT_SNAPSHOT);
    }
    // Each datagram costs the server far more than the few bytes that it sends twice meanwhile.
    Nanos timeout =
        sync_clock_trusts_link(&session->clock) ? TICK_NANOS * 5 / 2 : TICK_NANOS * 5 / 4;
    bool can_wait = session->state == SESSION_PLAYING &&
                    frames->payload.size < MOST_BYTES_LEFT_UNACKNOWLEDGED &&
                    now - session->last_input < timeout;
    if (session->stream_position > before && !can_wait) {
        session->next_input = now;
    }
    prediction_acknowledge(&session->prediction, frames,
                           session->in_step &&
                               session_replica(session)->match.world.tick >= frames->tick);
}
