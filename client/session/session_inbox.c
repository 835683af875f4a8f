#include "session/session_inbox.h"

#include "session/map_cache.h"

#include <string.h>

enum { MOST_BYTES_LEFT_UNACKNOWLEDGED = 32 };

static void want(Session *session, MessageType type) {
    session->awaits_map = type == MESSAGE_WANT_MAP;
    session_send(session, &(Message){type, .maps_heard = session->maps_heard});
}

void session_give_up_seat(Session *session) {
    if (session->shared && session->seat != SNAKE_NONE &&
        session->shared->predictions[session->seat] == &session->prediction) {
        session->shared->predictions[session->seat] = NULL;
    }
}

void session_drop_shared(Session *session) {
    session_give_up_seat(session);
    commons_leave(session->options.commons, session->shared);
    session->shared = NULL;
}

// Returns whether there is a map.
static bool share_map(Session *session, SharedMap *map) {
    commons_release_map(session->options.commons, session->shared_map);
    session->shared_map = map;
    return map != NULL;
}

static bool load_map(Session *session, const Bytes *text, Error *error) {
    Commons *commons = session->options.commons;
    return commons ? share_map(session, commons_load_map(commons, &session->map_hash, text, error))
                   : replica_load_map(&session->replica, (Payload){text->data, text->size}, error);
}

static void fetch_map(Session *session, const Welcome *welcome) {
    const SessionOptions *options = &session->options;
    session->state = SESSION_LOADING;
    session->in_step = false;
    session->document.size = 0;
    bool has_map = session->replica.space && !session->awaits_map &&
                   memcmp(session->map_hash.bytes, welcome->map_hash, MAP_HASH_BYTES) == 0;
    memcpy(session->map_hash.bytes, welcome->map_hash, MAP_HASH_BYTES);
    if (options->commons) {
        session_give_up_seat(session);
        has_map = share_map(session, commons_find_map(options->commons, &session->map_hash));
    }
    if (!has_map && options->map_cache) {
        Bytes text = {0};
        Error ignored;
        has_map = map_cache_read(options->map_cache, &session->map_hash, &text) &&
                  load_map(session, &text, &ignored);
        bytes_free(&text);
    }
    want(session, has_map ? MESSAGE_WANT_SNAPSHOT : MESSAGE_WANT_MAP);
}

static bool receive_welcome(Session *session, const Welcome *welcome) {
    const SessionOptions *options = &session->options;
    if (session->state != SESSION_CONNECTING || welcome->version < options->hello.oldest_version ||
        welcome->version > options->hello.newest_version) {
        return false;
    }
    if (options->browsing) {
        session->state = SESSION_LOADING;
        want(session, MESSAGE_WANT_RECORD);
    } else {
        fetch_map(session, welcome);
    }
    return true;
}

static bool receive_record_piece(Session *session, const Piece *piece) {
    bytes_append(&session->record_pieces, piece->payload.data, piece->payload.size);
    if (session->record_pieces.size > RECORD_MOST_BYTES) {
        return false;
    }
    if (piece->last) {
        bytes_free(&session->record);
        session->record = session->record_pieces;
        session->record_pieces = (Bytes){0};
        session->records++;
    }
    return true;
}

static bool receive_map(Session *session) {
    Key hash = key_from_hash(session->document.data, session->document.size);
    if (!key_equals(&hash, &session->map_hash)) {
        return false;
    }
    Error error;
    if (!load_map(session, &session->document, &error)) {
        error_format(&error, "The server sent a map that this game cannot read (%s).", error.text);
        session_end(session, error.text);
        return true;
    }
    if (session->options.map_cache) {
        map_cache_write(session->options.map_cache, &hash, &session->document);
    }
    want(session, MESSAGE_WANT_SNAPSHOT);
    return true;
}

static bool load_snapshot(Session *session, int64_t position, Reader *snapshot) {
    if (!session->options.commons) {
        return session->replica.space && replica_load_snapshot(&session->replica, snapshot);
    }
    SharedMatch *match = session->shared_map
                             ? commons_enter(session->options.commons, session->shared_map,
                                             session->arena, position, snapshot)
                             : NULL;
    session_drop_shared(session);
    session->shared = match;
    return match != NULL;
}

static bool receive_snapshot(Session *session) {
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

static bool receive_piece(Session *session, const Piece *piece) {
    if (piece->kind == DOCUMENT_RECORD) {
        return receive_record_piece(session, piece);
    }
    if (session->document.size + piece->payload.size > DOCUMENT_MOST_BYTES ||
        (piece->kind == DOCUMENT_MAP) != session->awaits_map) {
        return false;
    }
    bytes_append(&session->document, piece->payload.data, piece->payload.size);
    if (!piece->last) {
        return true;
    }
    bool good = piece->kind == DOCUMENT_MAP ? receive_map(session) : receive_snapshot(session);
    bytes_free(&session->document);
    return good;
}

static void confirm_turns(Session *session, const Replica *replica) {
    for (const Event *event = replica->frame.events;
         event < replica->frame.events + replica->frame.count; event++) {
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
static Payload take_news(const Frames *frames, int64_t *position) {
    int64_t known = *position - frames->stream_position;
    if (known < 0 || known >= (int64_t)frames->payload.size) {
        return (Payload){0};
    }
    *position += (int64_t)frames->payload.size - known;
    return (Payload){frames->payload.data + known, frames->payload.size - (size_t)known};
}

static bool follow_stream(Session *session, const Frames *frames) {
    Payload news = take_news(frames, &session->stream_position);
    SharedMatch *shared = session->shared;
    if (!shared && news.size == 0) {
        return true;
    }
    if (!shared) {
        bytes_append(&session->unplayed, news.data, news.size);
        return play_frames(session, &session->replica, &session->unplayed);
    }
    news = take_news(frames, &shared->position);
    if (shared->in_step && news.size > 0) {
        bytes_append(&shared->unplayed, news.data, news.size);
        shared->in_step = play_frames(session, &shared->replica, &shared->unplayed);
    }
    return shared->in_step;
}

static void receive_frames(Session *session, const Frames *frames, Nanos now) {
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
        want(session, MESSAGE_WANT_SNAPSHOT);
    }
    // Each datagram costs the server far more than the few bytes that it sends twice meanwhile.
    Nanos patience =
        sync_clock_trusts_link(&session->clock) ? TICK_NANOS * 5 / 2 : TICK_NANOS * 5 / 4;
    bool can_wait = session->state == SESSION_PLAYING &&
                    frames->payload.size < MOST_BYTES_LEFT_UNACKNOWLEDGED &&
                    now - session->last_input < patience;
    if (session->stream_position > before && !can_wait) {
        session->next_input = now;
    }
    prediction_acknowledge(&session->prediction, frames,
                           session->in_step &&
                               session_replica(session)->match.world.tick >= frames->tick);
}

static void receive_farewell(Session *session, const Farewell *farewell, Nanos now) {
    if (farewell->reason == FAREWELL_STALLED) {
        session_lose_connection(session, farewell->sentence, now);
    } else {
        session->refusal = farewell->reason;
        session_end(session, farewell->sentence);
    }
}

static bool handle(Session *session, const Message *message, Nanos now) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        return receive_welcome(session, &message->welcome);
    case MESSAGE_NEW_MAP:
        if (session->state == SESSION_CONNECTING || session->maps_heard == INT32_MAX) {
            return false;
        }
        session->maps_heard++;
        session->paused = false;
        fetch_map(session, &message->welcome);
        return true;
    case MESSAGE_SAVED:
        if (session->options.on_saved && message->saved.kind < SAVED_KINDS) {
            session->options.on_saved(session->options.context, &message->saved);
        }
        return true;
    case MESSAGE_FAREWELL:
        receive_farewell(session, &message->farewell, now);
        return true;
    case MESSAGE_PIECE:
        return session->state != SESSION_CONNECTING && receive_piece(session, &message->piece);
    case MESSAGE_FRAMES:
        receive_frames(session, &message->frames, now);
        return true;
    case MESSAGE_ARENA:
        // This is where to come back to, if the connection is lost.
        memcpy(session->options.hello.code, message->arena.code, CODE_CAPACITY);
        memcpy(session->options.hello.quest, message->arena.quest, QUEST_ID_CAPACITY);
        session->options.hello.mode =
            message->arena.quest[0] ? MODE_QUEST + 1 : session->options.hello.mode;
        session->options.hello.opens_private_arena = false;
        session->arena = message->arena.id;
        return true;
    case MESSAGE_CHAT:
        if (session->options.chat) {
            chat_log_hear(session->options.chat, &message->chat, now);
        }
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
