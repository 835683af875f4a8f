#include "server/feed.h"

#include "protocol/snapshot_codec.h"

#include <string.h>

enum {
    BACKLOG_FOR_PIECES = 48 << 10,
    FRAME_MESSAGES_PER_TICK = 4,
    // An intent stamped further ahead would hold up those behind it.
    MOST_TICKS_AHEAD = 2 * TICKS_PER_SECOND,
};
#define SNAPSHOT_INTERVAL SECOND

void feed_free(Feed *feed) {
    bytes_free(&feed->record);
    bytes_free(&feed->snapshot);
}

void outlet_send(Outlet outlet, const Message *message) {
    transport_send_message(outlet.transport, outlet.peer, message, outlet.scratch);
}

static size_t backlog_of(Outlet outlet) {
    return outlet.transport->backlog(outlet.transport, outlet.peer);
}

static Payload piece_of(const Bytes *bytes, size_t offset) {
    size_t left = bytes->size - offset;
    return (Payload){bytes->data + offset, left < PIECE_MOST_BYTES ? left : PIECE_MOST_BYTES};
}

static void start_document(Feed *feed, DocumentKind kind, const Bytes *document) {
    feed->document = document;
    feed->document_kind = kind;
    feed->document_sent = 0;
}

void feed_start_map(Feed *feed, const Bytes *map_text) {
    start_document(feed, DOCUMENT_MAP, map_text);
}

void feed_start_record(Feed *feed, const char *json) {
    bytes_append(&feed->record, json, strlen(json));
}

void feed_interrupt(Feed *feed) {
    feed->document = NULL;
    bytes_free(&feed->snapshot);
    feed->streaming = false;
    feed->wants_snapshot = false;
    feed->next_snapshot_allowed = 0;
}

void feed_send_pieces(Feed *feed, Outlet outlet) {
    while (feed->record.size > 0 && backlog_of(outlet) < BACKLOG_FOR_PIECES) {
        Payload payload = piece_of(&feed->record, 0);
        outlet_send(outlet, &(Message){MESSAGE_PIECE,
                                       .piece = {DOCUMENT_RECORD, payload.size == feed->record.size,
                                                 payload}});
        bytes_drop_front(&feed->record, payload.size);
    }
    while (feed->document && backlog_of(outlet) < BACKLOG_FOR_PIECES) {
        Payload payload = piece_of(feed->document, feed->document_sent);
        feed->document_sent += payload.size;
        bool last = feed->document_sent == feed->document->size;
        outlet_send(outlet,
                    &(Message){MESSAGE_PIECE, .piece = {feed->document_kind, last, payload}});
        if (last) {
            feed->document = NULL;
            bytes_free(&feed->snapshot);
        }
    }
}

static void start_snapshot(Feed *feed, const Arena *arena, int seat, Nanos now) {
    feed->acknowledged = arena_stream_end(arena);
    bytes_put_varint(&feed->snapshot, seat + 1);
    bytes_put_varint(&feed->snapshot, feed->acknowledged);
    snapshot_encode(&arena->referee.match, &feed->snapshot);
    start_document(feed, DOCUMENT_SNAPSHOT, &feed->snapshot);
    feed->wants_snapshot = false;
    feed->streaming = true;
    feed->next_snapshot_allowed = now + SNAPSHOT_INTERVAL;
}

static void send_frames(Feed *feed, Outlet outlet, const Arena *arena, int seat, Nanos tick_time) {
    Message message = {
        MESSAGE_FRAMES,
        .frames = {
            .tick = arena->referee.match.world.tick,
            .intents_received = feed->intents_received,
            .intents_waiting = seat == SNAKE_NONE ? 0 : arena->seats[seat].intents.count,
            .stream_position = feed->acknowledged,
        }};
    Frames *frames = &message.frames;
    Nanos age = tick_time - feed->stamp_arrived;
    // A stamp read just after this tick was due arrived in time for it all the same.
    frames->stamp_age_ms = age > 0 ? (int)(age / MILLISECOND) : 0;
    frames->stamp = feed->stamp;
    frames->echoes = feed->has_stamp && age < SECOND;
    feed->has_stamp = false;
    feed->intents_reported = feed->intents_received;
    for (int i = 0; i < FRAME_MESSAGES_PER_TICK; i++) {
        frames->payload =
            piece_of(&arena->stream, (size_t)(frames->stream_position - arena->stream_start));
        outlet_send(outlet, &message);
        frames->stream_position += (int64_t)frames->payload.size;
        frames->echoes = false;
        if (frames->stream_position == arena_stream_end(arena)) {
            break;
        }
    }
}

// A datagram costs the kernel several times what all the rest of a player's tick does.
static bool can_wait(const Feed *feed, const Arena *arena) {
    return feed->skips_quiet_ticks && arena->was_quiet && !arena->paused &&
           feed->intents_reported == feed->intents_received;
}

void feed_send_tick(Feed *feed, Outlet outlet, const Arena *arena, int seat, Nanos tick_time) {
    if (feed->streaming && feed->acknowledged < arena->stream_start) {
        feed->streaming = false;
        feed->wants_snapshot = true;
    }
    if (feed->wants_snapshot && !feed->document && tick_time >= feed->next_snapshot_allowed &&
        backlog_of(outlet) < BACKLOG_FOR_PIECES) {
        start_snapshot(feed, arena, seat, tick_time);
        feed_send_pieces(feed, outlet);
    } else if (feed->streaming && !feed->document && !can_wait(feed, arena)) {
        send_frames(feed, outlet, arena, seat, tick_time);
    }
}

void feed_take_input(Feed *feed, const Input *input, Arena *arena, int seat, Nanos now,
                     Counters *counters) {
    if (input->stream_position > feed->acknowledged &&
        input->stream_position <= arena_stream_end(arena)) {
        feed->acknowledged = input->stream_position;
    }
    feed->skips_quiet_ticks = input->skips_quiet_ticks;
    feed->has_stamp = true;
    feed->stamp = input->stamp;
    feed->stamp_arrived = now;
    Tick latest = arena->referee.match.world.tick + MOST_TICKS_AHEAD;
    int first_new = feed->intents_received - input->first_intent;
    for (int i = first_new; seat != SNAKE_NONE && i >= 0 && i < input->intents.count; i++) {
        Intent intent = input->intents.items[i];
        intent.tick = intent.tick < latest ? intent.tick : latest;
        if (!intents_push(&arena->seats[seat].intents, intent)) {
            break;
        }
        feed->intents_received++;
        counters->intents++;
        counters->late_intents += intent.tick <= arena->referee.match.world.tick;
    }
}
