#include "session/session_stream.h"

#include "session/session_inbox.h"
#include "session/stream_reader.h"

enum { MOST_BYTES_LEFT_UNACKNOWLEDGED = 32, MOST_PACKETS_PAST_GAP = 32 };

bool session_take_snapshot(Session *session) {
    Reader reader = reader_of(session->document.data, session->document.size);
    int seat = reader_int(&reader, WORLD_MOST_SNAKES) - 1;
    int64_t position = reader_varint(&reader, MOST_STREAM_POSITION);
    if (!session->follower->take_snapshot(session, seat, position, &reader)) {
        return false;
    }
    bool seat_exists = seat < session->replica->match.world.snake_capacity;
    session->seat = seat_exists ? seat : SNAKE_NONE;
    session->stream_position = position;
    session->in_step = true;
    // A host can change the speed, and what the clock has learnt is in ticks.
    if (session->clock.speed != session->replica->match.speed) {
        session->clock = (SyncClock){session->replica->match.speed};
        session->held_at = session->replica->match.world.tick;
    }
    if (session->options.on_snapshot) {
        session->options.on_snapshot(session->options.context, session->replica, session->seat);
    }
    return seat_exists;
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
    if (session->in_step) {
        stream_take_news(frames, &session->stream_position);
    }
    // Frames that overtake a snapshot may be acknowledged, and the server then never sends them
    // again.
    session->packets_past_gap =
        session->in_step && frames->stream_position > before ? session->packets_past_gap + 1 : 0;
    if (session->in_step && (session->packets_past_gap > MOST_PACKETS_PAST_GAP ||
                             !session->follower->take_frames(session, frames))) {
        session->in_step = false;
        session->desyncs++;
        session_want(session, MESSAGE_WANT_SNAPSHOT);
    }
    // Each datagram costs the server far more than the few bytes that it sends twice meanwhile.
    Nanos timeout =
        tick_nanos(session->clock.speed) * 5 / (sync_clock_trusts_link(&session->clock) ? 2 : 4);
    bool can_wait = session->state == SESSION_PLAYING &&
                    frames->payload.size < MOST_BYTES_LEFT_UNACKNOWLEDGED &&
                    now - session->last_input < timeout;
    if (session->stream_position > before && !can_wait) {
        session->next_input = now;
    }
    prediction_acknowledge(&session->prediction, frames,
                           session->in_step && session->replica->match.world.tick >= frames->tick);
}
