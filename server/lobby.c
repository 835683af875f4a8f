#include "server/lobby.h"

#include "base/alloc.h"
#include "server/door.h"
#include "system/log.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { CODE_LENGTH = 6 };
// Longer than a client takes to notice, and then keeps trying.
#define SEAT_KEPT ((REJOIN_SECONDS + 10) * SECOND)
// No two of these are easily confused, and they spell no words.
static const char CODE_LETTERS[] = "BCDFGHJKMNPQRTVWXY346789";

static Arena *open_arena(Server *server, Nanos now) {
    int number = ++server->arenas_opened;
    Nanos due = (now / TICK_NANOS + 1) * TICK_NANOS + number % TICK_PHASES * PHASE_NANOS;
    server->arenas = alloc_reserve(server->arenas, &server->arena_capacity, server->arena_count + 1,
                                   sizeof(Arena *));
    Arena *arena = arena_create(number, server->space, &server->settings, due);
    server->arenas[server->arena_count++] = arena;
    log_line("arena %d: opened", number);
    return arena;
}

// Case, blanks and dashes in what was typed do not matter.
static Arena *find_private_arena(const Server *server, const char *typed) {
    char code[CODE_CAPACITY] = "";
    for (size_t size = 0; *typed; typed++) {
        if (*typed != ' ' && *typed != '-') {
            code[size++] = (char)toupper((unsigned char)*typed);
        }
    }
    for (int i = 0; i < server->arena_count && code[0]; i++) {
        if (strcmp(server->arenas[i]->code, code) == 0) {
            return server->arenas[i];
        }
    }
    return NULL;
}

static Arena *open_private_arena(Server *server, Nanos now) {
    int open = 0;
    for (int i = 0; i < server->arena_count; i++) {
        open += server->arenas[i]->code[0] != '\0';
    }
    if (open == MOST_PRIVATE_ARENAS) {
        return NULL;
    }
    char code[CODE_CAPACITY] = "";
    while (!code[0] || find_private_arena(server, code)) {
        for (int i = 0; i < CODE_LENGTH; i++) {
            code[i] = CODE_LETTERS[randombytes_uniform(sizeof CODE_LETTERS - 1)];
        }
    }
    Arena *arena = open_arena(server, now);
    memcpy(arena->code, code, sizeof code);
    return arena;
}

static bool has_room(const Server *server, const Arena *arena, const Guest *guest) {
    return guest->hello.spectator ||
           arena->guests + arena->kept_seats < server->settings.arena_size;
}

static Arena *fullest_public_arena(Server *server, const Guest *guest, Nanos now) {
    Arena *fullest = NULL;
    for (int i = 0; i < server->arena_count; i++) {
        Arena *arena = server->arenas[i];
        if (!arena->code[0] && has_room(server, arena, guest) &&
            (!fullest || arena->guests > fullest->guests)) {
            fullest = arena;
        }
    }
    return fullest ? fullest : open_arena(server, now);
}

static Arena *choose_arena(Server *server, const Guest *guest, Nanos now, Farewell *refusal) {
    if (guest->hello.code[0]) {
        Arena *arena = find_private_arena(server, guest->hello.code);
        farewell_set(refusal, arena ? FAREWELL_FULL : FAREWELL_NO_ARENA,
                     arena ? "That private arena is full."
                           : "No private arena has that code. One closes when everyone has left.");
        return arena && has_room(server, arena, guest) ? arena : NULL;
    }
    if (guest->hello.opens_private_arena) {
        farewell_set(refusal, FAREWELL_FULL, "This server has no room for another private arena.");
        return open_private_arena(server, now);
    }
    return fullest_public_arena(server, guest, now);
}

Absence *lobby_find_absence(const Server *server, const Guest *guest) {
    const Hello *hello = &guest->hello;
    if (hello->spectator || hello->opens_private_arena) {
        return NULL;
    }
    const Arena *named = find_private_arena(server, hello->code);
    for (int i = 0; i < server->absence_count; i++) {
        Absence *absence = &server->absences[i];
        if (key_equals(&absence->key, &guest->key) &&
            (hello->code[0] ? absence->arena == named : !absence->arena->code[0])) {
            return absence;
        }
    }
    return NULL;
}

static void drop_absence(Server *server, Absence *absence) {
    absence->arena->kept_seats--;
    *absence = server->absences[--server->absence_count];
}

bool lobby_enter(Server *server, Guest *guest, Nanos now, Farewell *refusal) {
    Absence *absence = lobby_find_absence(server, guest);
    Arena *arena = absence ? absence->arena : choose_arena(server, guest, now, refusal);
    if (!arena) {
        return false;
    }
    const Match *match = &arena->referee.match;
    Player player = {.profile = {.colour = arena_least_used_colour(arena)}};
    if (absence) {
        player = absence->player;
        player.tally = absence->round == match->round ? player.tally : (Tally){0};
        drop_absence(server, absence);
    }
    memcpy(player.profile.name, guest->hello.name, sizeof player.profile.name);
    player.profile.bot = guest->hello.bot;
    guest->arena = arena;
    guest->seat = guest->hello.spectator ? SNAKE_NONE : arena_seat_guest(arena, &player);
    arena->spectators += guest->hello.spectator;
    log_line("arena %d: %s %s from %s with key %s", arena->number, guest->hello.name,
             absence ? "rejoined" : (guest->hello.spectator ? "is watching" : "joined"),
             address_host_text(guest->address).text, key_text(&guest->key).text);
    return true;
}

void lobby_leave(Server *server, Guest *guest, bool keep_seat, Nanos now) {
    Arena *arena = guest->arena;
    const Match *match = &arena->referee.match;
    if (guest->seat == SNAKE_NONE) {
        arena->spectators--;
        return;
    }
    if (keep_seat) {
        server->absences = alloc_reserve(server->absences, &server->absence_capacity,
                                         server->absence_count + 1, sizeof(Absence));
        server->absences[server->absence_count++] = (Absence){
            guest->key,     guest->address, arena, match->round, match->players[guest->seat],
            now + SEAT_KEPT};
        arena->kept_seats++;
    }
    arena_unseat_guest(arena, guest->seat);
}

static void close_arena(Server *server, int index) {
    Arena *arena = server->arenas[index];
    log_line("arena %d: closed", arena->number);
    server->arenas[index] = server->arenas[--server->arena_count];
    recorder_stop(&arena->recorder, server->store);
    arena_destroy(arena);
}

void lobby_tidy(Server *server, Nanos now) {
    for (int i = server->absence_count - 1; i >= 0; i--) {
        if (now > server->absences[i].expires) {
            drop_absence(server, &server->absences[i]);
        }
    }
    for (int i = server->arena_count - 1; i >= 0; i--) {
        const Arena *arena = server->arenas[i];
        if (arena->guests + arena->spectators + arena->kept_seats == 0) {
            close_arena(server, i);
        }
    }
}

void lobby_close_all(Server *server) {
    server->absence_count = 0;
    while (server->arena_count > 0) {
        close_arena(server, 0);
    }
}
