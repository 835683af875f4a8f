#include "clients/reserved_seats.h"

#include "base/alloc.h"

// Longer than a client takes to notice, and then keeps trying.
#define SEAT_KEPT ((REJOIN_SECONDS + 10) * SECOND)

// A host on a phone is cut off while they send the link from another app.
#define LOBBY_KEPT (300 * SECOND)

void reserved_seats_add(ReservedSeats *seats, ReservedSeat seat, Nanos now) {
    seat.expires = now + (seat.arena->lobby && seat.arena->clients == 0 ? LOBBY_KEPT : SEAT_KEPT);
    seat.arena->kept_seats++;
    seats->items = alloc_reserve(seats->items, &seats->capacity, seats->count + 1, sizeof seat);
    seats->items[seats->count++] = seat;
}

ReservedSeat *reserved_seats_find(const ReservedSeats *seats, const ArenaManager *arenas,
                                  const Key *key, const Hello *hello) {
    if (hello->spectator || hello->opens_private_arena) {
        return NULL;
    }
    for (int i = 0; i < seats->count; i++) {
        if (key_equals(&seats->items[i].key, key) &&
            arena_choice_suits(arenas, seats->items[i].arena, hello)) {
            return &seats->items[i];
        }
    }
    return NULL;
}

void reserved_seats_drop(ReservedSeats *seats, ReservedSeat *seat) {
    seat->arena->kept_seats--;
    *seat = seats->items[--seats->count];
}

void reserved_seats_expire(ReservedSeats *seats, Nanos now) {
    for (int i = seats->count - 1; i >= 0; i--) {
        if (now > seats->items[i].expires) {
            reserved_seats_drop(seats, &seats->items[i]);
        }
    }
}
