// One player's stay on a server: joining, following the match, steering, and coming back when cut
// off.
#pragma once

#include "net/transport.h"
#include "replay/replica.h"
#include "session/chat_log.h"
#include "session/follower.h"
#include "session/prediction.h"
#include "session/room.h"
#include "session/sync_clock.h"

typedef enum { SESSION_CONNECTING, SESSION_LOADING, SESSION_PLAYING, SESSION_ENDED } SessionState;

// What it points to must outlive the session. Any pointer may be NULL.
typedef struct {
    // The session fills in its id, and the versions if they are 0.
    Hello hello;
    const char *map_cache;
    ChatLog *chat;
    // Called after each snapshot and each confirmed tick. After a tick, the replica has its frame,
    // and the world's `steps` tell what happened in it.
    void (*on_snapshot)(void *context, const Replica *replica, int seat);
    void (*on_tick)(void *context, const Replica *replica);
    void *context;
    // Called for each thing that the server has put on disk.
    void (*on_saved)(void *context, const Saved *saved);
    // It enters no arena, and only fetches the player's record, or else the list of rooms.
    bool browsing;
    bool lists_rooms;
    // The session takes it over. NULL gives it a copy of the match to itself.
    Follower *follower;
    void (*on_timing)(void *context, Timing timing);
    // When the server stops during play, it waits for it to come back.
    bool waits_for_restart;
    // The dialling transport inside its own, with which it can be sent on to other servers.
    Transport *dialler;
} SessionOptions;

struct Session {
    SessionOptions options;
    Transport *transport;
    SessionState state;
    // Once it has ended: why, as a sentence for the player.
    Error ending;
    // The server's DisconnectReason, or 0.
    int refusal;
    Nanos last_heard;
    // While it is trying to come back: when it gives up. Else 0.
    Nanos rejoin_deadline;
    int rejoins;
    // The server said that it was stopping.
    bool awaits_restart;
    // Where else to try, and which it is trying: 0 for the first address, or else its place plus
    // one.
    OtherServers others;
    int trying;
    bool was_redirected;
    Bytes scratch;

    // The pieces so far of a map or a snapshot.
    Bytes document;
    Key map_hash;
    bool awaits_map;
    int maps_heard;
    Follower *follower;
    // The follower keeps this pointing at its match, which is empty at first.
    Replica *replica;
    uint32_t arena;
    // SNAKE_NONE for a spectator.
    int seat;
    // False from a wrong frame or a lost connection until the next snapshot.
    bool in_step;
    int desyncs;
    // How much of the arena's stream has arrived.
    int64_t stream_position;
    int packets_past_gap;

    // The latest record as JSON, how many have come, and the pieces so far of the next.
    Bytes record;
    int records;
    Bytes record_pieces;
    // Until it comes, it is asked for once on each connection.
    bool wants_record;
    bool asked_for_record;

    // The version that the server agreed to.
    int version;
    // NULL until one has come.
    Room *room;
    Bytes room_pieces;
    // For each seat, a skin that frames cannot carry. NULL until one has come.
    uint8_t *skins;

    bool paused;
    // While the server's clock may be standing still: the last tick before it did. Else 0.
    Tick held_at;
    SyncClock clock;
    // See sync_clock_advance. The owner may change it at any time.
    Nanos extra_lead;
    Prediction prediction;
    Nanos last_input;
    Nanos next_input;
};

// Takes over the transport, and starts to connect.
Session *session_create(Transport *transport, const SessionOptions *options, Nanos now);
void session_destroy(Session *session);

// Tries again, once its name has been refused.
void session_rename(Session *session, const char *name, Nanos now);

// Call it often: every few milliseconds, or once for each picture.
void session_update(Session *session, Nanos now);
// The part of that which reads nothing, for an owner who knows that nothing has come.
void session_advance(Session *session, Nanos now);

// These act as of the last update, which is what the player saw, and send at once.
void session_turn(Session *session, Turn turn, Nanos now);
void session_boost(Session *session, bool boost, Nanos now);
void session_fire(Session *session, Nanos now);

void session_ask_for_record(Session *session);

// A server of the first release does not answer.
void session_ask_for_room(Session *session);

// The rest do nothing unless it is playing.
void session_send_quest_command(Session *session, QuestCommand command);

// Only a solo server with nobody else on it obeys. A new map ends the pause.
void session_pause(Session *session, bool pause);

// Whether the player's time and the confirmed time mean anything.
static inline bool session_is_running(const Session *session) {
    return session->state == SESSION_PLAYING && sync_clock_is_set(&session->clock);
}

// Returns false when it is not in an arena to say it to.
bool session_say(Session *session, const char *text);
// The same. A server of the first release would pass a command on as chat, so it is sent none.
bool session_command(Session *session, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// The code of the private arena that it is in, or empty.
static inline const char *session_arena_code(const Session *session) {
    return session->options.hello.code;
}
