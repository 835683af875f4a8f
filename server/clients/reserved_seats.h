// Seats kept for players who were cut off.
#pragma once

#include "arenas/arena_choice.h"

typedef struct {
    Key key;
    Host address;
    Arena *arena;
    int round;
    Player player;
    Nanos expires;
} ReservedSeat;

// Starts as {0}.
typedef struct {
    ReservedSeat *items;
    int count;
    int capacity;
} ReservedSeats;

void reserved_seats_add(ReservedSeats *seats, ReservedSeat seat, Nanos now);
// The one that this client would come back to, or NULL.
ReservedSeat *reserved_seats_find(const ReservedSeats *seats, const ArenaManager *arenas,
                                  const Key *key, const Hello *hello);
// The last seat takes its place.
void reserved_seats_drop(ReservedSeats *seats, ReservedSeat *seat);
void reserved_seats_expire(ReservedSeats *seats, Nanos now);
