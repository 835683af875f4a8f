#include "session/session.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "mapfile/map_text.h"
#include "session/session_inbox.h"
#include "session/stream_reader.h"
#include "system/name.h"
#include "system/text.h"
#include "system/translate.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SILENCE (6 * SECOND)
#define MOST_SILENCE_IN_PLAY (3 * SECOND)
// A server waits only a few seconds for a hello.
#define MOST_STALL (3 * SECOND)
#define PAUSE_AFTER_REFUSAL (250 * MILLISECOND)
// This is how often an intent is sent until the server has it.
#define LOSSY_REPEAT (15 * MILLISECOND)
#define CLEAN_REPEAT (40 * MILLISECOND)

static const char *no_answer(void) {
    return _("The server did not answer. Check your connection, and the server's address.");
}

// The usual follower plays what comes on a copy of the match that is the session's alone.
typedef struct {
    Follower follower;
    Key map_hash;
    StreamReader stream;
} OwnFollower;

static OwnFollower *own_follower(const Session *session) {
    return (OwnFollower *)session->follower;
}

static bool find_map(Session *session) {
    return session->replica->space &&
           key_equals(&own_follower(session)->map_hash, &session->map_hash);
}

static bool load_map(Session *session, const Bytes *text, Error *error) {
    bool loaded = replica_load_map(session->replica, (Payload){text->data, text->size}, error);
    own_follower(session)->map_hash = loaded ? session->map_hash : (Key){0};
    return loaded;
}

static bool take_snapshot(Session *session, int seat, int64_t position, Reader *snapshot) {
    (void)seat;
    stream_reader_restart(&own_follower(session)->stream, position);
    return session->replica->space && replica_load_snapshot(session->replica, snapshot);
}

static Prediction *prediction_at(void *context, int seat) {
    Session *session = context;
    return seat == session->seat ? &session->prediction : NULL;
}

static bool take_frames(Session *session, const Frames *frames) {
    const SessionOptions *options = &session->options;
    return stream_reader_play(&own_follower(session)->stream, frames, session->replica,
                              &(StreamListeners){.prediction_at = prediction_at,
                                                 .seats = session,
                                                 .on_tick = options->on_tick,
                                                 .context = options->context});
}

static void destroy_follower(Session *session) {
    replica_free(session->replica);
    bytes_free(&own_follower(session)->stream.unplayed);
    free(session->follower);
}

static Follower *own_follower_create(void) {
    OwnFollower *created = alloc_zeroed(1, sizeof *created);
    created->follower = (Follower){.find_map = find_map,
                                   .load_map = load_map,
                                   .take_snapshot = take_snapshot,
                                   .take_frames = take_frames,
                                   .destroy = destroy_follower};
    return &created->follower;
}

Session *session_create(Transport *transport, const SessionOptions *options, Nanos now) {
    Session *session = alloc_zeroed(1, sizeof *session);
    session->options = *options;
    session->transport = transport;
    session->follower = options->follower ? options->follower : own_follower_create();
    session->replica = &session->follower->replica;
    session->last_heard = now;
    session->last_update = now;
    session->seat = SNAKE_NONE;
    Hello *hello = &session->options.hello;
    hello->follows_redirects = options->dialler && !options->browsing;
    if (hello->session_id == 0) {
        randombytes_buf(&hello->session_id, sizeof hello->session_id);
    }
    if (hello->version == 0) {
        hello->version = PROTOCOL_VERSION;
    }
    transport->connect(transport);
    return session;
}

void session_destroy(Session *session) {
    session->transport->destroy(session->transport);
    session->follower->destroy(session);
    bytes_free(&session->scratch);
    bytes_free(&session->document);

    bytes_free(&session->record);
    bytes_free(&session->record_pieces);
    bytes_free(&session->daily);
    bytes_free(&session->daily_pieces);
    bytes_free(&session->room_pieces);
    bytes_free(&session->own_map);
    free(session->room);
    free(session);
}

void session_rename(Session *session, const char *name, Nanos now) {
    text_copy_printable(session->options.hello.name, sizeof session->options.hello.name, name);
    session->refusal = 0;
    session->refusal_code = NOTICE_UNKNOWN;
    session->state = SESSION_CONNECTING;
    session->last_heard = now;
    session->transport->connect(session->transport);
}

static void send_input(Session *session, Nanos now) {
    Message message = {
        .type = MESSAGE_INPUT,
        .input = {.stream_position = session->stream_position, .stamp = sync_clock_stamp(now)}};
    prediction_write_input(&session->prediction, &message.input);
    message.input.skips_quiet_ticks = sync_clock_skips_quiet_ticks(&session->clock);
    session_send(session, &message);
    // Arriving frames prompt most inputs. This is for when none come.
    Nanos repeat = sync_clock_trusts_link(&session->clock) ? CLEAN_REPEAT : LOSSY_REPEAT;
    session->last_input = now;
    session->next_input = now + (message.input.intents.count ? repeat : TICK_NANOS * 9 / 2);
}

static Tick player_tick(const Session *session) {
    double time = sync_clock_player_time(&session->clock);
    return time < 0 ? 0 : (Tick)time;
}

static void send_hello(Session *session, const Key *handshake_hash) {
    Message message = {.type = MESSAGE_HELLO, .hello = session->options.hello};
    Hello *hello = &message.hello;
    hello->has_password_share = hello->password[0];
    if (hello->has_password_share) {
        cpace_start(&session->cpace, true, hello->password, handshake_hash);
        memcpy(hello->password_share, session->cpace.share.bytes, PASSWORD_SHARE_BYTES);
    }
    session->awaits_password_answer = hello->has_password_share;
    session_send(session, &message);
}

static void take_event(Session *session, const PeerEvent *event, Nanos now) {
    session->last_heard = now;
    switch (event->type) {
    case PEER_CONNECTED:
        session->has_sent_own_map = false;
        send_hello(session, &event->handshake_hash);
        break;
    case PEER_MESSAGE:
        session_receive(session, event, now);
        break;
    case PEER_REFUSED:
        session_end(session, event->cause);
        break;
    default:
        if (session->state == SESSION_CONNECTING && session->rejoin_deadline) {
            // The silence brings the next try.
            session->last_heard = now - MOST_SILENCE_IN_PLAY + PAUSE_AFTER_REFUSAL;
        } else {
            session_lose_connection(session,
                                    session->state == SESSION_CONNECTING
                                        ? no_answer()
                                        : _("The connection to the server was lost."),
                                    now);
        }
    }
}

static void take_events(Session *session, Nanos now) {
    Transport *transport = session->transport;
    PeerEvent event;
    while (transport->poll(transport, now, &event)) {
        if (session->state != SESSION_ENDED) {
            take_event(session, &event, now);
        }
    }
    bool hurried = session->state == SESSION_PLAYING ||
                   (session->state == SESSION_CONNECTING && session->rejoin_deadline);
    Nanos timeout = hurried ? MOST_SILENCE_IN_PLAY : MOST_SILENCE;
    if (session->state != SESSION_ENDED && now - session->last_heard > timeout) {
        session_lose_connection(session,
                                session->state == SESSION_CONNECTING
                                    ? no_answer()
                                    : _("The server has stopped answering."),
                                now);
    }
}

// A page can neither hear nor answer while it compiles shaders, which is no fault of the server's.
static void connect_again_after_stall(Session *session, Nanos now) {
    if (session->state == SESSION_CONNECTING && !session->rejoin_deadline &&
        now - session->last_update > MOST_STALL) {
        session->last_heard = now;
        session->transport->connect(session->transport);
    }
    session->last_update = now;
}

void session_update(Session *session, Nanos now) {
    connect_again_after_stall(session, now);
    // What arrives may replace the world that the forecast borrows.
    session->prediction.alive = false;
    take_events(session, now);
    session_advance(session, now);
}

// It has the match, though its clock may not be set yet.
static bool follows_match(const Session *session) {
    return session->state == SESSION_PLAYING ||
           (session->state == SESSION_LOADING && session->in_step);
}

static void note_restart(Session *session, Nanos now) {
    if (session->awaits_restart && session->options.chat) {
        chat_log_note(session->options.chat, now, _("The server has restarted."));
    }
    session->awaits_restart = false;
}

static void send_own_map(Session *session) {
    int size = (int)session->own_map.size;
    // The first piece of a map that is too long is enough to be told so.
    int end = size > HOST_MAP_MOST_BYTES ? 1 : size;
    for (int offset = 0; offset < end; offset += PIECE_MOST_BYTES) {
        Payload payload = {session->own_map.data + offset,
                           (size_t)min_int(size - offset, PIECE_MOST_BYTES)};
        session_send(
            session,
            &(Message){.type = MESSAGE_HOST_MAP,
                       .host_map = {.text_size = size, .offset = offset, .payload = payload}});
    }
    session->has_sent_own_map = true;
}

static void give_back_lost_map(Session *session) {
    const RoomDescription *room = session->room;
    if (room && room->own.host && session->own_map.size > 0 && !session->has_sent_own_map &&
        key_equals(&room->lost_map, &session->own_map_hash)) {
        send_own_map(session);
    }
}

void session_advance(Session *session, Nanos now) {
    if (follows_match(session)) {
        sync_clock_advance(&session->clock, now, session->extra_lead);
        if (sync_clock_is_set(&session->clock)) {
            session->state = SESSION_PLAYING;
            session->rejoin_deadline = 0;
            note_restart(session, now);
            give_back_lost_map(session);
            const Match *match = &session->replica->match;
            prediction_update(&session->prediction, &match->world,
                              match_rules(match)->goes_by_moves ? SNAKE_NONE : session->seat,
                              player_tick(session));
        }
        if (now >= session->next_input) {
            send_input(session, now);
        }
    }
    if (session->state == SESSION_PLAYING && session->wants_record && !session->asked_for_record) {
        session->asked_for_record = true;
        session_send(session, &(Message){.type = MESSAGE_WANT_RECORD});
    }
    session->transport->flush(session->transport);
}

static void send_intent(Session *session, Nanos now) {
    send_input(session, now);
    session->transport->flush(session->transport);
}

void session_turn(Session *session, Turn turn, Nanos now) {
    if (session->state == SESSION_PLAYING && prediction_turn(&session->prediction, turn)) {
        send_intent(session, now);
    }
}

void session_boost(Session *session, bool boost, Nanos now) {
    if (session_is_running(session) && session->seat != SNAKE_NONE &&
        prediction_boost(&session->prediction, boost, player_tick(session))) {
        send_intent(session, now);
    }
}

void session_fire(Session *session, Nanos now) {
    if (session->state == SESSION_PLAYING && prediction_fire(&session->prediction)) {
        send_intent(session, now);
    }
}

static void send_if_following(Session *session, const Message *message) {
    if (follows_match(session)) {
        session_send(session, message);
        session->transport->flush(session->transport);
    }
}

// A link that breaks may lose the last commands, and any that were held for later would then be
// played from the wrong place.
void session_send_quest_command(Session *session, QuestCommand command) {
    send_if_following(session, &(Message){.type = MESSAGE_QUEST_COMMAND, .quest_command = command});
}

void session_ask_for_record(Session *session) {
    session->wants_record = true;
}

void session_ask_for_room(Session *session) {
    if (session->state == SESSION_LOADING || session->state == SESSION_PLAYING) {
        session_send(session, &(Message){.type = MESSAGE_WANT_ROOM});
    }
}

void session_ask_for_daily(Session *session, const WantDaily *request) {
    session->daily.size = 0;
    session_send(session, &(Message){.type = MESSAGE_WANT_DAILY, .want_daily = *request});
    session->transport->flush(session->transport);
}

void session_pause(Session *session, bool pause) {
    if (session->state == SESSION_PLAYING && pause != session->paused) {
        send_if_following(session, &(Message){.type = MESSAGE_PAUSE, .pause = pause});
        session->paused = pause;
        session->held_at = session->replica->match.world.tick;
        session->clock = (SyncClock){.speed = session->clock.speed};
    }
}

// A game that is loading a later map is still in its room.
static bool is_in_room(const Session *session) {
    return session->state == SESSION_PLAYING ||
           (session->state == SESSION_LOADING && session->maps_heard);
}

static bool send_if_in_room(Session *session, const Message *message) {
    if (!is_in_room(session)) {
        return false;
    }
    session_send(session, message);
    return true;
}

bool session_is_on_host_map(const Session *session) {
    const RoomDescription *room = session->room;
    return room && room->host_map.is_there && key_equals(&room->host_map.hash, &session->map_hash);
}

bool session_hides_host_map(const Session *session) {
    const RoomDescription *room = session->room;
    const ChatLog *chat = session->options.chat;
    return room && chat && room->host_map.is_there && room->host_map.speaker != room->own.speaker &&
           (chat->all_muted || chat_log_is_hidden(chat, room->host_map.speaker));
}

bool session_send_map(Session *session, const Map *map) {
    if (!is_in_room(session)) {
        return false;
    }
    session->own_map.size = 0;
    map_write_canonical(map, &session->own_map);
    session->own_map_hash = key_from_hash(session->own_map.data, session->own_map.size);
    send_own_map(session);
    return true;
}

bool session_say(Session *session, const char *text) {
    Message message = {.type = MESSAGE_SAY};
    text_copy_printable(message.say, sizeof message.say, text);
    return send_if_in_room(session, &message);
}

bool session_command(Session *session, const Command *command) {
    if (command->kind == COMMAND_SET_PROFILE && command->name[0] &&
        !name_tidy(command->name, session->wanted_name, NAME_CAPACITY, &(Error){0})) {
        session->wanted_name[0] = '\0';
    }
    return send_if_in_room(session, &(Message){.type = MESSAGE_COMMAND, .command = *command});
}
