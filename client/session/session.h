// One player's connection to a server: joining, following the match, and steering.
#pragma once

#include "net/transport.h"
#include "session/prediction.h"
#include "session/replica.h"
#include "session/sync_clock.h"

typedef enum { SESSION_CONNECTING, SESSION_LOADING, SESSION_PLAYING, SESSION_ENDED } SessionState;

typedef struct {
    char name[NAME_CAPACITY];
    bool bot;
    // Called after each confirmed tick, while the world's `steps` tell what happened in it.
    void (*on_tick)(void *context, const Match *match);
    void *context;
} SessionOptions;

typedef struct {
    SessionOptions options;
    Transport *transport;
    SessionState state;
    // Once it has ended: why, as a sentence for the player.
    Error ending;
    Nanos last_heard;
    Bytes scratch;

    // The pieces so far of a map or a snapshot.
    Bytes document;
    Replica replica;
    int seat;
    // False from a wrong frame until the next snapshot.
    bool in_step;
    int desyncs;
    // How much of the arena's stream has arrived, and the part of that which is not yet played.
    int64_t stream_position;
    Bytes unplayed;

    SyncClock clock;
    // See sync_clock_advance. The owner may change it at any time.
    Nanos extra_lead;
    Prediction prediction;
    Nanos next_input;
} Session;

// Takes over the transport, and starts to connect.
Session *session_create(Transport *transport, const SessionOptions *options, Nanos now);
void session_destroy(Session *session);

// Call it often: every few milliseconds, or once for each picture.
void session_update(Session *session, Nanos now);

// Both act as of the last update, which is what the player saw, and send at once.
void session_turn(Session *session, Turn turn, Nanos now);
void session_boost(Session *session, bool boost, Nanos now);
