#include "server/lobby.h"

#include "base/alloc.h"
#include "server/door.h"
#include "server/quest_desk.h"
#include "system/log.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

// A map changes this long before its round, so that everyone has it in time.
enum { CODE_LENGTH = 6, LOADING_TICKS = 2 * TICKS_PER_SECOND };
// Longer than a client takes to notice, and then keeps trying.
#define SEAT_KEPT ((REJOIN_SECONDS + 10) * SECOND)
// No two of these are easily confused, and they spell no words.
static const char CODE_LETTERS[] = "BCDFGHJKMNPQRTVWXY346789";

static Mode mode_of(const Server *server, const Hello *hello) {
    Mode usual = server->library.chosen_quest ? MODE_QUEST : server->settings.mode;
    return hello->mode ? (Mode)(hello->mode - 1) : usual;
}

Venue *lobby_first_venue(const Server *server, const Hello *hello) {
    Mode mode = mode_of(server, hello);
    const Rotation *rotation = &server->library.rotations[mode];
    if (mode == MODE_QUEST && hello->quest[0]) {
        return rotation_find(rotation, hello->quest);
    }
    if (mode == MODE_QUEST && server->library.chosen_quest) {
        return server->library.chosen_quest;
    }
    return rotation->count > 0 ? rotation->venues[0] : NULL;
}

void lobby_rotate(Server *server, Arena *arena) {
    const Match *match = &arena->referee.match;
    const Rotation *rotation = &server->library.rotations[match->mode];
    bool quest = match->mode == MODE_QUEST;
    bool due = quest ? arena->desk.wants_next
                     : !match->playing && match->phase_ends - match->world.tick == LOADING_TICKS;
    arena->map_was_chosen &= !match->playing;
    if (!due || rotation->count == 0 || arena->map_was_chosen) {
        return;
    }
    for (int i = 0; quest && i < rotation->count; i++) {
        arena->map_number =
            strcmp(rotation->venues[i]->id, arena->venue->id) == 0 ? i : arena->map_number;
    }
    arena->map_number = (arena->map_number + 1) % rotation->count;
    Venue *next = rotation->venues[arena->map_number];
    if (quest || !key_equals(&next->hash, &arena->venue->hash)) {
        arena_change_venue(arena, next, server->store);
        quest_desk_request_checkpoint(arena, server->store);
    }
}

static Arena *open_arena(Server *server, const Hello *hello, Nanos now) {
    int number = ++server->arenas_opened;
    Nanos due = (now / TICK_NANOS + 1) * TICK_NANOS + number % TICK_PHASES * PHASE_NANOS;
    server->arenas = alloc_reserve(server->arenas, &server->arena_capacity, server->arena_count + 1,
                                   sizeof(Arena *));
    Arena *arena = arena_create(number, mode_of(server, hello), lobby_first_venue(server, hello),
                                &server->settings, due);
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

// Quests need no limit of their own, since each has a guest or a kept seat.
static Arena *open_private_arena(Server *server, const Hello *hello, Nanos now) {
    int open = 0;
    for (int i = 0; i < server->arena_count; i++) {
        open += server->arenas[i]->code[0] && arena_mode(server->arenas[i]) != MODE_QUEST;
    }
    if (open == MOST_PRIVATE_ARENAS && mode_of(server, hello) != MODE_QUEST) {
        return NULL;
    }
    char code[CODE_CAPACITY] = "";
    while (!code[0] || find_private_arena(server, code)) {
        for (int i = 0; i < CODE_LENGTH; i++) {
            code[i] = CODE_LETTERS[randombytes_uniform(sizeof CODE_LETTERS - 1)];
        }
    }
    Arena *arena = open_arena(server, hello, now);
    memcpy(arena->code, code, sizeof code);
    return arena;
}

static bool has_room(const Arena *arena, const Hello *hello) {
    return hello->spectator || arena->guests + arena->kept_seats < arena_places(arena);
}

static Arena *find_arena(const Server *server, const Hello *hello) {
    if (hello->code[0] || hello->opens_private_arena) {
        return find_private_arena(server, hello->code);
    }
    Arena *fullest = NULL;
    for (int i = 0; i < server->arena_count; i++) {
        Arena *arena = server->arenas[i];
        if (!arena->code[0] && arena_mode(arena) == mode_of(server, hello) &&
            has_room(arena, hello) && (!fullest || arena->guests > fullest->guests)) {
            fullest = arena;
        }
    }
    return fullest;
}

static bool offers(const Server *server, const Hello *hello, Farewell *refusal) {
    Mode mode = mode_of(server, hello);
    bool withheld = server->settings.withheld[mode];
    return (!withheld && lobby_first_venue(server, hello)) ||
           farewell_set(refusal, FAREWELL_NO_ARENA, "This server does not offer that %s.",
                        mode == MODE_QUEST && !withheld ? "quest" : "mode");
}

static Arena *choose_arena(Server *server, const Hello *hello, Nanos now, Farewell *refusal) {
    if (!hello->code[0] && !offers(server, hello, refusal)) {
        return NULL;
    }
    Arena *arena = find_arena(server, hello);
    bool quest = mode_of(server, hello) == MODE_QUEST;
    if (arena) {
        farewell_set(refusal, FAREWELL_FULL, "That private arena is full.");
        return has_room(arena, hello) ? arena : NULL;
    }
    // A quest whose arena has gone, as after a restart, goes on from its checkpoint in a new one.
    if (hello->code[0] && !(quest && hello->quest[0])) {
        farewell_set(refusal, FAREWELL_NO_ARENA,
                     "No private arena has that code. One closes when everyone has left.");
        return NULL;
    }
    if (!offers(server, hello, refusal)) {
        return NULL;
    }
    farewell_set(refusal, FAREWELL_FULL, "This server has no room for another private arena.");
    return (quest || hello->opens_private_arena ? open_private_arena : open_arena)(server, hello,
                                                                                   now);
}

Venue *lobby_likely_venue(const Server *server, const Guest *guest) {
    const Absence *absence = lobby_find_absence(server, guest);
    const Arena *arena = absence ? absence->arena : find_arena(server, &guest->hello);
    Venue *venue = arena ? arena->venue : lobby_first_venue(server, &guest->hello);
    return venue ? venue : lobby_first_venue(server, &(Hello){0});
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
            (hello->code[0] ? absence->arena == named
                            : !absence->arena->code[0] &&
                                  arena_mode(absence->arena) == mode_of(server, hello))) {
            return absence;
        }
    }
    return NULL;
}

void lobby_drop_absence(Server *server, Absence *absence) {
    absence->arena->kept_seats--;
    *absence = server->absences[--server->absence_count];
}

bool lobby_enter(Server *server, Guest *guest, Nanos now, Farewell *refusal) {
    Absence *absence = lobby_find_absence(server, guest);
    Arena *arena = absence ? absence->arena : choose_arena(server, &guest->hello, now, refusal);
    if (!arena) {
        return false;
    }
    const Match *match = &arena->referee.match;
    Player player = {.profile = {.colour = arena_least_used_colour(arena)}};
    if (absence) {
        player = absence->player;
        player.tally = absence->round == match->round ? player.tally : (Tally){0};
        lobby_drop_absence(server, absence);
    }
    memcpy(player.profile.name, guest->hello.name, sizeof player.profile.name);
    player.profile.bot = guest->hello.bot;
    guest->arena = arena;
    guest->seat =
        guest->hello.spectator ? SNAKE_NONE : arena_seat_guest(arena, &player, &guest->key);
    arena->paused = false;
    guest->was_greeted = absence != NULL;
    if (match->world.tick == 0) {
        quest_desk_request_checkpoint(arena, server->store);
    }
    arena->spectators += guest->hello.spectator;
    server->counters.joins++;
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
    if (arena_mode(arena) == MODE_QUEST) {
        quest_desk_save_checkpoint(arena, server->store);
    }
    arena->paused = false;
    Player player = arena_unseat_guest(arena, guest->seat);
    if (keep_seat) {
        server->absences = alloc_reserve(server->absences, &server->absence_capacity,
                                         server->absence_count + 1, sizeof(Absence));
        server->absences[server->absence_count++] =
            (Absence){guest->key, guest->address, arena, match->round, player, now + SEAT_KEPT};
        arena->kept_seats++;
    }
}

static void close_arena(Server *server, int index) {
    Arena *arena = server->arenas[index];
    log_line("arena %d: closed", arena->number);
    server->arenas[index] = server->arenas[--server->arena_count];
    arena_wind_up(arena, server->store, ROUND_DESERTED);
    arena_destroy(arena);
}

void lobby_tidy(Server *server, Nanos now) {
    for (int i = server->absence_count - 1; i >= 0; i--) {
        if (now > server->absences[i].expires) {
            lobby_drop_absence(server, &server->absences[i]);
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
