// One running match: its referee, who steers each seat, and its recent frames as a stream.
#pragma once

#include "ai/mind.h"
#include "base/bytes.h"
#include "rules/intents.h"
#include "rules/referee.h"
#include "server/recorder.h"
#include "server/settings.h"
#include "store/store.h"
#include "system/clock.h"

typedef struct {
    // Steered by the server's own mind, and given up when a person needs the seat.
    bool filler;
    bool boosting;
    IntentQueue intents;
} Seat;

typedef struct {
    int number;
    Referee referee;
    Seat *seats;
    // Empty for a public arena.
    char code[CODE_CAPACITY];
    // Seats held by connections, and seats promised to players who were cut off.
    int guests;
    int kept_seats;
    int spectators;
    int fill_to;
    // When the next tick is due.
    Nanos due;
    // It ticked in the server's latest update, so its guests are owed frames.
    bool ticked;
    Tick round_started;
    Frame last_frame;
    // The latest part of the stream of all frames, and the position of its first byte.
    Bytes stream;
    int64_t stream_start;
    Recorder recorder;
} Arena;

Arena *arena_create(int number, const Space *space, const ServerSettings *settings, Nanos due);
void arena_destroy(Arena *arena);

// Returns the guest's seat. The arena has fewer guests than seats.
int arena_seat_guest(Arena *arena, const Player *player);
int arena_least_used_colour(const Arena *arena);
void arena_unseat_guest(Arena *arena, int seat);

// Plays one tick and adds its frame to the stream. A round that ends goes to the store.
void arena_tick(Arena *arena, Mind *mind, Store *store);
// Stores a round that is under way, as incomplete.
void arena_store_unfinished_round(const Arena *arena, Store *store);

static inline int64_t arena_stream_end(const Arena *arena) {
    return arena->stream_start + (int64_t)arena->stream.size;
}
