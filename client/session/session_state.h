// This is what a session keeps, and how it ends or connects again. session.h is what its owner
// uses.
#pragma once

#include "net/cpace.h"
#include "net/transport.h"
#include "replay/replica.h"
#include "session/chat_log.h"
#include "session/prediction.h"
#include "session/room_description.h"
#include "session/sync_clock.h"

typedef struct Session Session;

// This is what a session does with the maps, snapshots and frames that come.
typedef struct {
    // Both change to the map with the session's `map_hash`: the first only if it is at hand.
    bool (*find_map)(Session *session);
    bool (*load_map)(Session *session, const Bytes *text, Error *error);
    // `position` is where the arena's stream goes on from.
    bool (*take_snapshot)(Session *session, int seat, int64_t position, Reader *snapshot);
    // This returns false when the match no longer follows the server's.
    bool (*take_frames)(Session *session, const Frames *frames);
    void (*destroy)(Session *session);
    Replica replica;
} Follower;

typedef enum { SESSION_CONNECTING, SESSION_LOADING, SESSION_PLAYING, SESSION_ENDED } SessionState;

// What it points to must outlive the session. Any pointer may be NULL.
typedef struct {
    // The session fills in the id and the version, where they are 0.
    Hello hello;
    const char *map_cache;
    ChatLog *chat;
    // This is called after each snapshot and each confirmed tick. After a tick, the replica has its
    // frame, and the world's `steps` tell what happened in it.
    void (*on_snapshot)(void *context, const Replica *replica, int seat);
    void (*on_tick)(void *context, const Replica *replica);
    void *context;
    // This is called for each thing that the server has put on disk.
    void (*on_saved)(void *context, const Saved *saved);
    void (*on_notice)(void *context, const Notice *notice);
    // It enters no arena. It fetches the list of rooms, and the player's record too unless it only
    // lists rooms.
    bool browsing;
    bool lists_rooms;
    // The session takes it over. NULL gives it a copy of the match to itself.
    Follower *follower;
    void (*on_timing)(void *context, Timing timing);
    // When the server stops during play, it waits for it to come back.
    bool waits_for_restart;
    // This is the dialling transport inside its own, with which it can be sent on to other servers.
    Transport *dialler;
} SessionOptions;

struct Session {
    SessionOptions options;
    Transport *transport;
    SessionState state;
    // Once the session has ended, this says why, in a sentence for the player.
    Error ending;
    // This is the server's DisconnectReason, or 0.
    int refusal;
    // This is what the server said then, or NOTICE_UNKNOWN.
    NoticeCode refusal_code;
    // If the game is too old for the server, this is the server's version. Otherwise it is 0.
    int newer_version;
    Nanos last_heard;
    Nanos last_update;
    // While the session is trying to come back, this is when it gives up. Otherwise it is 0.
    Nanos rejoin_deadline;
    int rejoins;
    // The server said that it was stopping.
    bool awaits_restart;
    // This has where else to try, and which it is trying: 0 for the first address, or else its
    // place plus one.
    OtherServers others;
    int trying;
    bool was_redirected;
    // This is set from a hello that had a share until the server's answer to it.
    bool awaits_password_answer;
    Cpace cpace;

    // This is the new name that the server was last asked for, tidied. It is empty if that was not
    // a valid name, and once it has been given.
    char wanted_name[NAME_CAPACITY];

    Bytes scratch;

    // These are the pieces so far of a map or a snapshot.
    Bytes document;
    Key map_hash;
    bool awaits_map;
    int maps_heard;
    Follower *follower;
    // The follower keeps this pointing at its match, which is empty at first.
    Replica *replica;
    uint32_t arena;
    // This is SNAKE_NONE for a spectator.
    int seat;
    // This is false from a wrong frame or a lost connection until the next snapshot.
    bool in_step;
    int desyncs;
    // This is how much of the arena's stream has arrived.
    int64_t stream_position;
    int packets_past_gap;

    // This has the latest record as JSON, how many have come, and the pieces so far of the next.
    Bytes record;
    int records;
    Bytes record_pieces;
    // Until it comes, it is asked for once on each connection.
    bool wants_record;
    bool asked_for_record;

    // This has the latest daily results as JSON, or is empty, and the pieces so far of the next.
    Bytes daily;
    Bytes daily_pieces;

    // This is NULL until one has come.
    RoomDescription *room;
    Bytes room_pieces;

    // This is the text of the last map that the player sent as a host, or empty, and its hash. A
    // room that has lost that map gets it once on each connection.
    Bytes own_map;
    Key own_map_hash;
    bool has_sent_own_map;

    bool paused;
    // While the server's clock may be standing still, this is the last tick before it did.
    // Otherwise it is 0.
    Tick held_at;
    SyncClock clock;
    // sync_clock_advance explains this. The owner may change it at any time.
    Nanos extra_lead;
    Prediction prediction;
    Nanos last_input;
    Nanos next_input;
};

void session_send(Session *session, const Message *message);
void session_end(Session *session, const char *sentence);
// This connects again if the player has been in the game, and not been gone too long. Otherwise it
// ends.
void session_lose_connection(Session *session, const char *sentence, Nanos now);
// This does the same, for a server that has said that it is stopping.
void session_await_restart(Session *session, Nanos now);
void session_follow_redirect(Session *session, const char *address, uint32_t arena, Nanos now);
