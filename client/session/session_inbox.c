#include "session/session_inbox.h"

#include "base/alloc.h"
#include "session/map_cache.h"
#include "session/session_stream.h"

#include <string.h>

void session_want(Session *session, MessageType type) {
    session->awaits_map = type == MESSAGE_WANT_MAP;
    session_send(session, &(Message){type, .maps_heard = session->maps_heard});
}

static void fetch_map(Session *session, const Welcome *welcome) {
    const SessionOptions *options = &session->options;
    session->state = SESSION_LOADING;
    session->in_step = false;
    session->document.size = 0;
    memcpy(session->map_hash.bytes, welcome->map_hash, MAP_HASH_BYTES);
    bool has_map = session->follower->find_map(session);
    if (!has_map && options->map_cache) {
        Bytes text = {0};
        Error ignored;
        has_map = map_cache_read(options->map_cache, &session->map_hash, &text) &&
                  session->follower->load_map(session, &text, &ignored);
        bytes_free(&text);
    }
    session_want(session, has_map ? MESSAGE_WANT_SNAPSHOT : MESSAGE_WANT_MAP);
}

static bool receive_welcome(Session *session, const Welcome *welcome) {
    const SessionOptions *options = &session->options;
    if (session->state != SESSION_CONNECTING || welcome->version < options->hello.oldest_version ||
        welcome->version > options->hello.newest_version) {
        return false;
    }
    session->version = welcome->version;
    if (options->browsing) {
        session->state = SESSION_LOADING;
        session_want(session, options->lists_rooms ? MESSAGE_WANT_ROOM : MESSAGE_WANT_RECORD);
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
        session->wants_record = session->asked_for_record = false;
    }
    return true;
}

static bool receive_room_piece(Session *session, const Piece *piece) {
    bytes_append(&session->room_pieces, piece->payload.data, piece->payload.size);
    if (session->room_pieces.size > RECORD_MOST_BYTES) {
        return false;
    }
    if (piece->last) {
        session->room = session->room ? session->room : alloc_zeroed(1, sizeof(Room));
        room_read(session->room, &session->room_pieces);
        session->room_pieces.size = 0;
    }
    return true;
}

static void receive_skin(Session *session, int seat, int skin) {
    session->skins = session->skins ? session->skins : alloc_zeroed(WORLD_MOST_SNAKES, 1);
    session->skins[seat] = (uint8_t)(skin < SKIN_COUNT ? skin : 0);
}

static bool receive_map(Session *session) {
    Key hash = key_from_hash(session->document.data, session->document.size);
    if (!key_equals(&hash, &session->map_hash)) {
        return false;
    }
    Error error;
    if (!session->follower->load_map(session, &session->document, &error)) {
        error_format(&error, "The server sent a map that this game cannot read (%s).", error.text);
        session_end(session, error.text);
        return true;
    }
    if (session->options.map_cache) {
        map_cache_write(session->options.map_cache, &hash, &session->document);
    }
    session_want(session, MESSAGE_WANT_SNAPSHOT);
    return true;
}

static bool receive_piece(Session *session, const Piece *piece) {
    if (piece->kind == DOCUMENT_RECORD) {
        return receive_record_piece(session, piece);
    }
    if (piece->kind == DOCUMENT_ROOM) {
        return receive_room_piece(session, piece);
    }
    if (session->document.size + piece->payload.size > DOCUMENT_MOST_BYTES ||
        (piece->kind == DOCUMENT_MAP) != session->awaits_map) {
        return false;
    }
    bytes_append(&session->document, piece->payload.data, piece->payload.size);
    if (!piece->last) {
        return true;
    }
    bool good = piece->kind == DOCUMENT_MAP ? receive_map(session) : session_take_snapshot(session);
    bytes_free(&session->document);
    return good;
}

static void receive_disconnect(Session *session, const Disconnect *disconnect, Nanos now) {
    if (disconnect->reason == DISCONNECT_STALLED) {
        session_lose_connection(session, disconnect->sentence, now);
    } else if (disconnect->reason == DISCONNECT_STOPPING &&
               (session->options.waits_for_restart || session->others.count) && session->arena) {
        session_await_restart(session, now);
    } else {
        session->refusal = disconnect->reason;
        session_end(session, disconnect->sentence);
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
    case MESSAGE_DISCONNECT:
        receive_disconnect(session, &message->disconnect, now);
        return true;
    case MESSAGE_PIECE:
        return session->state != SESSION_CONNECTING && receive_piece(session, &message->piece);
    case MESSAGE_FRAMES:
        session_take_frames(session, &message->frames, now);
        return true;
    case MESSAGE_ARENA:
        // This is where to come back to, if the connection is lost.
        memcpy(session->options.hello.code, message->arena.code, CODE_CAPACITY);
        memcpy(session->options.hello.quest, message->arena.quest, QUEST_ID_CAPACITY);
        session->options.hello.mode =
            message->arena.quest[0] ? MODE_QUEST + 1 : session->options.hello.mode;
        session->options.hello.opens_private_arena = false;
        session->arena = message->arena.id;
        session->options.hello.arena = session->version >= 2 ? message->arena.id : 0;
        session->options.hello.guests = session->options.hello.redirects = 0;
        return true;
    case MESSAGE_REDIRECT:
        session_follow_redirect(session, message->redirect.address, message->redirect.arena, now);
        return true;
    case MESSAGE_OTHER_SERVERS:
        session->others = message->others;
        return true;
    case MESSAGE_SKIN:
        receive_skin(session, message->skin.seat, message->skin.skin);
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

void session_receive(Session *session, const PeerEvent *event, Nanos now) {
    // The clock is set by when frames came, and not by when a slow picture let them be read.
    Nanos arrived = event->arrived && event->arrived < now ? event->arrived : now;
    Message message;
    if (!message_decode(event->payload.data, event->payload.size, &message) ||
        !handle(session, &message, message.type == MESSAGE_FRAMES ? arrived : now)) {
        session_end(session, "The server sent something that this game cannot understand.");
    }
}
