#include "session/session_inbox.h"

#include "base/alloc.h"
#include "session/map_cache.h"
#include "session/stream_reader.h"
#include "system/name.h"
#include "system/translate.h"

#include <string.h>

static void session_want(Session *session, MessageType type) {
    session->awaits_map = type == MESSAGE_WANT_MAP;
    session_send(session, &(Message){.type = type, .maps_heard = session->maps_heard});
}

static void fetch_map(Session *session, const Welcome *welcome) {
    const SessionOptions *options = &session->options;
    session->state = SESSION_LOADING;
    session->in_step = false;
    session->document.size = 0;
    sync_clock_expect_gap(&session->clock);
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
    if (session->state != SESSION_CONNECTING) {
        return false;
    }
    if (options->browsing) {
        session->state = SESSION_LOADING;
        session_want(session, MESSAGE_WANT_ROOM);
        if (!options->lists_rooms) {
            session_want(session, MESSAGE_WANT_RECORD);
        }
    } else {
        fetch_map(session, welcome);
    }
    return true;
}

// The last piece makes `pieces` the new `whole`. This returns false if they are too long.
static bool gather_json(Bytes *whole, Bytes *pieces, const Piece *piece) {
    bytes_append(pieces, piece->payload.data, piece->payload.size);
    if (pieces->size > RECORD_MOST_BYTES) {
        return false;
    }
    if (piece->last) {
        bytes_free(whole);
        *whole = *pieces;
        *pieces = (Bytes){0};
    }
    return true;
}

static bool receive_record_piece(Session *session, const Piece *piece) {
    if (!gather_json(&session->record, &session->record_pieces, piece)) {
        return false;
    }
    if (piece->last) {
        session->records++;
        session->wants_record = false;
        session->asked_for_record = false;
    }
    return true;
}

static bool receive_room_piece(Session *session, const Piece *piece) {
    bytes_append(&session->room_pieces, piece->payload.data, piece->payload.size);
    if (session->room_pieces.size > RECORD_MOST_BYTES) {
        return false;
    }
    if (piece->last) {
        if (!session->room) {
            session->room = alloc_zeroed(1, sizeof(RoomDescription));
        }
        room_description_read(session->room, &session->room_pieces);
        session->room_pieces.size = 0;
    }
    return true;
}

static bool receive_map(Session *session) {
    Key hash = key_from_hash(session->document.data, session->document.size);
    if (!key_equals(&hash, &session->map_hash)) {
        return false;
    }
    Error error;
    if (!session->follower->load_map(session, &session->document, &error)) {
        error_format(&error, _("The server sent a map that this game cannot read (%s)."),
                     error.text);
        session_end(session, error.text);
        return true;
    }
    if (session->options.map_cache) {
        map_cache_write(session->options.map_cache, &hash, &session->document);
    }
    session_want(session, MESSAGE_WANT_SNAPSHOT);
    return true;
}

enum { MOST_BYTES_LEFT_UNACKNOWLEDGED = 32, MOST_PACKETS_PAST_GAP = 32 };

static bool receive_snapshot(Session *session) {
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
        session->clock = (SyncClock){.speed = session->replica->match.speed};
        session->held_at = session->replica->match.world.tick;
    }
    if (session->options.on_snapshot) {
        session->options.on_snapshot(session->options.context, session->replica, session->seat);
    }
    return seat_exists;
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
    if (session->in_step) {
        stream_take_unread(frames, &session->stream_position);
    }
    // Frames that overtake a snapshot may be acknowledged, and the server then never sends them
    // again.
    if (session->in_step && frames->stream_position > before) {
        session->packets_past_gap++;
    } else {
        session->packets_past_gap = 0;
    }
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

static bool receive_piece(Session *session, const Piece *piece) {
    if (piece->kind == DOCUMENT_RECORD) {
        return receive_record_piece(session, piece);
    }
    if (piece->kind == DOCUMENT_DAILY) {
        return gather_json(&session->daily, &session->daily_pieces, piece);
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
    bool good = piece->kind == DOCUMENT_MAP ? receive_map(session) : receive_snapshot(session);
    bytes_free(&session->document);
    return good;
}

static Text words_of_refusal(const Session *session, const Notice *notice) {
    // The game can tell for itself what is wrong with a name.
    char tidy[NAME_CAPACITY];
    Error fault;
    if (notice->code == NOTICE_NAME_NOT_VALID &&
        !name_tidy(session->options.hello.name, tidy, sizeof tidy, &fault)) {
        return text_of("%s", fault.text);
    }
    return notice_words(notice);
}

static void receive_disconnect(Session *session, const Disconnect *disconnect, Nanos now) {
    Text words = words_of_refusal(session, &disconnect->notice);
    // Two tabs would otherwise take the seat from each other for ever.
    bool was_replaced = disconnect->notice.code == NOTICE_CONNECTED_AGAIN;
    if (disconnect->reason == DISCONNECT_STALLED && !was_replaced) {
        session_lose_connection(session, words.text, now);
    } else if (disconnect->reason == DISCONNECT_STOPPING &&
               (session->options.waits_for_restart || session->others.count) && session->arena) {
        session_await_restart(session, now);
    } else {
        session->refusal = disconnect->reason;
        session->refusal_code = disconnect->notice.code;
        if (disconnect->reason == DISCONNECT_VERSION &&
            disconnect->notice.code == NOTICE_GAME_TOO_OLD) {
            session->newer_version = (int)disconnect->notice.number;
        }
        session_end(session, words.text);
    }
}

// A wrong answer ends the session, so an impostor gets one guess each time that the player tries.
static bool receive_password_answer(Session *session, const Message *answer) {
    if (!session->awaits_password_answer) {
        return false;
    }
    session->awaits_password_answer = false;
    Cpace *cpace = &session->cpace;
    Message reply = {.type = MESSAGE_PASSWORD_PROOF, .password = {{0}}};
    if (cpace_take_share(cpace, answer->password.share) &&
        cpace_accepts(cpace, answer->password.proof)) {
        memcpy(reply.password.proof, cpace->proof.bytes, PASSWORD_PROOF_BYTES);
        session_send(session, &reply);
        return true;
    }
    // A proof of zeros gives nothing away, and lets a true server log why the player left.
    session_send(session, &reply);
    Notice wrong = NOTICE(NOTICE_PASSWORD_WRONG);
    session->refusal = DISCONNECT_PASSWORD;
    session_end(session, notice_words(&wrong).text);
    return true;
}

// This is where to come back to, if the connection is lost.
static void receive_arena(Session *session, const ArenaInfo *arena) {
    Hello *hello = &session->options.hello;
    session->arena = arena->id;
    hello->arena = arena->id;
    memcpy(hello->code, arena->code, CODE_CAPACITY);
    memcpy(hello->quest, arena->quest, QUEST_ID_CAPACITY);
    if (arena->quest[0]) {
        hello->mode = MODE_QUEST + 1;
    }
    hello->opens_private_arena = false;
    hello->guests = 0;
    hello->redirects = 0;
}

static void receive_notice(Session *session, const Notice *notice, Nanos now) {
    SessionOptions *options = &session->options;
    if (notice->code == NOTICE_YOU_ARE_RENAMED) {
        // The player keeps this name for every server, so no server may choose it.
        if (!session->wanted_name[0] || strcmp(notice->name, session->wanted_name) != 0) {
            return;
        }
        memcpy(options->hello.name, session->wanted_name, NAME_CAPACITY);
        session->wanted_name[0] = '\0';
    }
    if (options->chat) {
        chat_log_hear_notice(options->chat, notice, now);
    }
    if (options->on_notice) {
        options->on_notice(options->context, notice);
    }
}

static bool handle(Session *session, const Message *message, Nanos now) {
    switch (message->type) {
    case MESSAGE_WELCOME:
        return receive_welcome(session, &message->welcome);
    case MESSAGE_PASSWORD_ANSWER:
        return receive_password_answer(session, message);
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
        receive_frames(session, &message->frames, now);
        return true;
    case MESSAGE_ARENA:
        receive_arena(session, &message->arena);
        return true;
    case MESSAGE_REDIRECT:
        session_follow_redirect(session, message->redirect.address, message->redirect.arena, now);
        return true;
    case MESSAGE_OTHER_SERVERS:
        session->others = message->others;
        return true;
    case MESSAGE_NOTICE:
        receive_notice(session, &message->notice, now);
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
        session_end(session, _("The server sent something that this game cannot understand."));
    }
}
