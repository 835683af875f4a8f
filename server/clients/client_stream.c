#include "clients/client_stream.h"

#include "protocol/snapshot_codec.h"

#include <string.h>

enum {
    BACKLOG_FOR_PIECES = 48 << 10,
    FRAME_MESSAGES_PER_TICK = 4,
    // An intent stamped further ahead would hold up those behind it.
    MOST_TICKS_AHEAD = 2 * TICKS_PER_SECOND,
};
#define SNAPSHOT_INTERVAL SECOND

void client_stream_free(ClientStream *stream) {
    bytes_free(&stream->record);
    bytes_free(&stream->room);
    bytes_free(&stream->daily);
    bytes_free(&stream->snapshot);
}

static size_t backlog_of(const Member *member) {
    return member->transport->backlog(member->transport, member->peer);
}

static Payload piece_of(const Bytes *bytes, size_t offset) {
    size_t left = bytes->size - offset;
    return (Payload){bytes->data + offset, left < PIECE_MOST_BYTES ? left : PIECE_MOST_BYTES};
}

static void start_document(ClientStream *stream, DocumentKind kind, const Bytes *document) {
    stream->document = document;
    stream->document_kind = kind;
    stream->document_sent = 0;
}

void client_stream_start_map(ClientStream *stream, const Bytes *map_text) {
    start_document(stream, DOCUMENT_MAP, map_text);
}

void client_stream_start_record(ClientStream *stream, const char *json) {
    bytes_append(&stream->record, json, strlen(json));
}

void client_stream_start_daily(ClientStream *stream, const char *json) {
    bytes_append(&stream->daily, json, strlen(json));
}

void client_stream_interrupt(ClientStream *stream) {
    stream->document = NULL;
    bytes_free(&stream->snapshot);
    stream->streaming = false;
    stream->wants_snapshot = false;
    stream->next_snapshot_allowed = 0;
}

void client_stream_restart(ClientStream *stream) {
    stream->streaming = false;
    stream->wants_snapshot = true;
    stream->next_snapshot_allowed = 0;
}

static void send_json(Bytes *left, DocumentKind kind, const Member *member) {
    while (left->size > 0 && backlog_of(member) < BACKLOG_FOR_PIECES) {
        Payload payload = piece_of(left, 0);
        member_send(member, &(Message){.type = MESSAGE_PIECE,
                                       .piece = {.kind = kind,
                                                 .last = payload.size == left->size,
                                                 .payload = payload}});
        bytes_drop_front(left, payload.size);
    }
}

void client_stream_send_pieces(ClientStream *stream, const Member *member) {
    send_json(&stream->record, DOCUMENT_RECORD, member);
    send_json(&stream->room, DOCUMENT_ROOM, member);
    send_json(&stream->daily, DOCUMENT_DAILY, member);
    while (stream->document && backlog_of(member) < BACKLOG_FOR_PIECES) {
        Payload payload = piece_of(stream->document, stream->document_sent);
        stream->document_sent += payload.size;
        bool last = stream->document_sent == stream->document->size;
        member_send(
            member,
            &(Message){.type = MESSAGE_PIECE,
                       .piece = {.kind = stream->document_kind, .last = last, .payload = payload}});
        if (last) {
            stream->document = NULL;
            bytes_free(&stream->snapshot);
        }
    }
}

static void start_snapshot(ClientStream *stream, const Arena *arena, int seat, Nanos now) {
    stream->acknowledged = arena_stream_end(arena);
    bytes_put_varint(&stream->snapshot, seat + 1);
    bytes_put_varint(&stream->snapshot, stream->acknowledged);
    snapshot_encode(&arena->referee.match, &stream->snapshot);
    start_document(stream, DOCUMENT_SNAPSHOT, &stream->snapshot);
    stream->wants_snapshot = false;
    stream->streaming = true;
    stream->next_snapshot_allowed = now + SNAPSHOT_INTERVAL;
}

static void send_frames(ClientStream *stream, const Member *member, Nanos tick_time) {
    const Arena *arena = member->room->arena;
    int seat = member->seat;
    Message message = {
        .type = MESSAGE_FRAMES,
        .frames = {
            .tick = arena->referee.match.world.tick,
            .intents_received = stream->intents_received,
            .intents_waiting = seat == SNAKE_NONE ? 0 : arena->seats[seat].intents.count,
            .stream_position = stream->acknowledged,
        }};
    Frames *frames = &message.frames;
    Nanos age = tick_time - stream->stamp_arrived;
    // A stamp read just after this tick was due arrived in time for it all the same.
    frames->stamp_age_ms = age > 0 ? (int)(age / MILLISECOND) : 0;
    frames->stamp = stream->stamp;
    frames->echoes = stream->has_stamp && age < SECOND;
    stream->has_stamp = false;
    stream->intents_reported = stream->intents_received;
    for (int i = 0; i < FRAME_MESSAGES_PER_TICK; i++) {
        frames->payload =
            piece_of(&arena->stream, (size_t)(frames->stream_position - arena->stream_start));
        member_send(member, &message);
        frames->stream_position += (int64_t)frames->payload.size;
        frames->echoes = false;
        if (frames->stream_position == arena_stream_end(arena)) {
            break;
        }
    }
}

// A datagram costs the kernel several times what all the rest of a player's tick does.
// Only its own player needs to see a new snake at once, since it starts far from any other head.
static bool can_wait(const ClientStream *stream, const Arena *arena, int seat) {
    bool has_new_snake =
        seat != SNAKE_NONE && arena->seats[seat].spawned == arena->referee.match.world.tick;
    return stream->skips_quiet_ticks && arena->was_quiet && !arena->paused && !has_new_snake &&
           stream->intents_reported == stream->intents_received;
}

void client_stream_send_tick(ClientStream *stream, const Member *member, Nanos tick_time) {
    const Arena *arena = member->room->arena;
    int seat = member->seat;
    if (stream->streaming && stream->acknowledged < arena->stream_start) {
        stream->streaming = false;
        stream->wants_snapshot = true;
    }
    if (stream->wants_snapshot && !stream->document && tick_time >= stream->next_snapshot_allowed &&
        backlog_of(member) < BACKLOG_FOR_PIECES) {
        start_snapshot(stream, arena, seat, tick_time);
        client_stream_send_pieces(stream, member);
    } else if (stream->streaming && !stream->document && !can_wait(stream, arena, seat)) {
        send_frames(stream, member, tick_time);
    }
}

void client_stream_take_input(ClientStream *stream, const Member *member, const Input *input,
                              Nanos now, IntentCounts *counts) {
    Arena *arena = member->room->arena;
    if (input->stream_position > stream->acknowledged &&
        input->stream_position <= arena_stream_end(arena)) {
        stream->acknowledged = input->stream_position;
    }
    stream->skips_quiet_ticks = input->skips_quiet_ticks;
    stream->has_stamp = true;
    stream->stamp = input->stamp;
    stream->stamp_arrived = now;
    Tick latest = arena->referee.match.world.tick + MOST_TICKS_AHEAD;
    int first_new = stream->intents_received - input->first_intent;
    if (member->seat == SNAKE_NONE || first_new < 0) {
        return;
    }
    for (int i = first_new; i < input->intents.count; i++) {
        Intent intent = input->intents.items[i];
        if (intent.tick > latest) {
            intent.tick = latest;
        }
        if (!intents_push(&arena->seats[member->seat].intents, intent)) {
            break;
        }
        stream->intents_received++;
        counts->received++;
        if (intent.tick <= arena->referee.match.world.tick) {
            counts->late++;
        }
    }
}
