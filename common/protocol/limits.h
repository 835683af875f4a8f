// These are sizes and times that both ends of a connection rely on.
#pragma once

#include "rules/speed.h"
#include "rules/world.h"
#include "system/clock.h"

enum {
    // A game and a server play together only if theirs are the same.
    PROTOCOL_VERSION = 3,
    DEFAULT_PORT = 8642,
    // With room to spare, the largest message fits one datagram on any common path.
    MESSAGE_MOST_BYTES = 1100,
    PIECE_MOST_BYTES = 1024,
    // A document is a map or a snapshot, put together from pieces.
    DOCUMENT_MOST_BYTES = 12 << 20,
    FRAME_MOST_BYTES = 1 << 20,
    CHAT_CAPACITY = 241,
    CODE_CAPACITY = 17,
    ROOM_NAME_CAPACITY = 49,
    MOST_GUESTS = 3,
    MOST_LOBBY_SEATS = 64,
    MOST_LOBBY_MAPS = 12,
    // This is for the text of a map that a room's host sends.
    HOST_MAP_MOST_BYTES = 32 << 10,
    PASSWORD_CAPACITY = 129,
    PASSWORD_SHARE_BYTES = 32,
    PASSWORD_PROOF_BYTES = 32,
    MAP_HASH_BYTES = 32,
    QUEST_ID_CAPACITY = 65,
    // This is for the letters of a daily puzzle's solution.
    SOLUTION_CAPACITY = 1001,
    // This is 9999-12-31.
    LAST_DAY = 2932896,
    // This bounds the description of a room and the daily results too.
    RECORD_MOST_BYTES = 96 << 10,
    MOST_PHASE_TICKS = 1 << 30,
    // This is how long a client that is cut off keeps trying to come back.
    REJOIN_SECONDS = 30,
};

// This is the id of the host's own map among a room's maps.
#define HOST_MAP_ID "#host"

// This is a tick at the normal speed.
#define TICK_NANOS (SECOND / TICKS_PER_SECOND)
// This is over a century of play, and small enough to hold in nanoseconds.
#define MOST_TICK ((Tick)1 << 36)
#define MOST_STREAM_POSITION ((int64_t)1 << 60)

static inline Nanos tick_nanos(Speed speed) {
    return SECOND / speed_ticks_per_second(speed);
}
