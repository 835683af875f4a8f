#include "arenas/arena_manager.h"

#include "arenas/quest_runner.h"
#include "base/alloc.h"
#include "clients/admission.h"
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
    Mode usual = server->catalog.chosen_quest ? MODE_QUEST : server->settings.mode;
    return hello->mode ? (Mode)(hello->mode - 1) : usual;
}

LoadedMap *arena_manager_first_map(const Server *server, const Hello *hello) {
    Mode mode = mode_of(server, hello);
    const Rotation *rotation = &server->catalog.rotations[mode];
    if (mode == MODE_QUEST && hello->quest[0]) {
        return rotation_find(rotation, hello->quest);
    }
    if (mode == MODE_QUEST && server->catalog.chosen_quest) {
        return server->catalog.chosen_quest;
    }
    return rotation->count > 0 ? rotation->maps[0] : NULL;
}

void arena_manager_rotate(Server *server, Arena *arena) {
    const Match *match = &arena->referee.match;
    const Rotation *rotation = &server->catalog.rotations[match->mode];
    bool quest = match_is_quest(match);
    bool due = quest ? arena->runner.wants_next
                     : !match->playing && match->phase_ends - match->world.tick == LOADING_TICKS;
    arena->map_was_chosen &= !match->playing;
    if (!due || rotation->count == 0 || arena->map_was_chosen) {
        return;
    }
    for (int i = 0; quest && i < rotation->count; i++) {
        arena->map_number =
            strcmp(rotation->maps[i]->id, arena->map->id) == 0 ? i : arena->map_number;
    }
    arena->map_number = (arena->map_number + 1) % rotation->count;
    LoadedMap *next = rotation->maps[arena->map_number];
    if (quest || !key_equals(&next->hash, &arena->map->hash)) {
        arena_change_map(arena, next, server->store);
        quest_runner_request_checkpoint(arena, server->store);
    }
}

static Arena *open_arena(Server *server, const Hello *hello, Nanos now) {
    int number = ++server->arenas_opened;
    Nanos due = (now / TICK_NANOS + 1) * TICK_NANOS + number % TICK_PHASES * PHASE_NANOS;
    server->arenas = alloc_reserve(server->arenas, &server->arena_capacity, server->arena_count + 1,
                                   sizeof(Arena *));
    Arena *arena = arena_create(number, mode_of(server, hello),
                                arena_manager_first_map(server, hello), &server->settings, due);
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

// Quests need no limit of their own, since each has a client or a kept seat.
static Arena *open_private_arena(Server *server, const Hello *hello, Nanos now) {
    int open = 0;
    for (int i = 0; i < server->arena_count; i++) {
        open += server->arenas[i]->code[0] && !arena_is_quest(server->arenas[i]);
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
    return hello->spectator || arena->clients + arena->kept_seats < arena_places(arena);
}

static Arena *find_arena(const Server *server, const Hello *hello) {
    if (hello->code[0] || hello->opens_private_arena) {
        return find_private_arena(server, hello->code);
    }
    Arena *fullest = NULL;
    for (int i = 0; i < server->arena_count; i++) {
        Arena *arena = server->arenas[i];
        if (!arena->code[0] && arena_mode(arena) == mode_of(server, hello) &&
            has_room(arena, hello) && (!fullest || arena->clients > fullest->clients)) {
            fullest = arena;
        }
    }
    return fullest;
}

static bool offers(const Server *server, const Hello *hello, Disconnect *refusal) {
    Mode mode = mode_of(server, hello);
    bool withheld = server->settings.withheld[mode];
    return (!withheld && arena_manager_first_map(server, hello)) ||
           disconnect_set(refusal, DISCONNECT_NO_ARENA, "This server does not offer that %s.",
                          mode == MODE_QUEST && !withheld ? "quest" : "mode");
}

static Arena *choose_arena(Server *server, const Hello *hello, Nanos now, Disconnect *refusal) {
    if (!hello->code[0] && !offers(server, hello, refusal)) {
        return NULL;
    }
    Arena *arena = find_arena(server, hello);
    bool quest = mode_of(server, hello) == MODE_QUEST;
    if (arena) {
        disconnect_set(refusal, DISCONNECT_FULL, "That private arena is full.");
        return has_room(arena, hello) ? arena : NULL;
    }
    // A quest whose arena has gone, as after a restart, goes on from its checkpoint in a new one.
    if (hello->code[0] && !(quest && hello->quest[0])) {
        disconnect_set(refusal, DISCONNECT_NO_ARENA,
                       "No private arena has that code. One closes when everyone has left.");
        return NULL;
    }
    if (!offers(server, hello, refusal)) {
        return NULL;
    }
    disconnect_set(refusal, DISCONNECT_FULL, "This server has no room for another private arena.");
    return (quest || hello->opens_private_arena ? open_private_arena : open_arena)(server, hello,
                                                                                   now);
}

LoadedMap *arena_manager_likely_map(const Server *server, const Client *client) {
    const ReservedSeat *reserved = arena_manager_find_reserved_seat(server, client);
    const Arena *arena = reserved ? reserved->arena : find_arena(server, &client->hello);
    LoadedMap *loaded = arena ? arena->map : arena_manager_first_map(server, &client->hello);
    return loaded ? loaded : arena_manager_first_map(server, &(Hello){0});
}

ReservedSeat *arena_manager_find_reserved_seat(const Server *server, const Client *client) {
    const Hello *hello = &client->hello;
    if (hello->spectator || hello->opens_private_arena) {
        return NULL;
    }
    const Arena *named = find_private_arena(server, hello->code);
    for (int i = 0; i < server->reserved_seat_count; i++) {
        ReservedSeat *reserved = &server->reserved_seats[i];
        if (key_equals(&reserved->key, &client->key) &&
            (hello->code[0] ? reserved->arena == named
                            : !reserved->arena->code[0] &&
                                  arena_mode(reserved->arena) == mode_of(server, hello))) {
            return reserved;
        }
    }
    return NULL;
}

void arena_manager_drop_reserved_seat(Server *server, ReservedSeat *reserved) {
    reserved->arena->kept_seats--;
    *reserved = server->reserved_seats[--server->reserved_seat_count];
}

bool arena_manager_enter(Server *server, Client *client, Nanos now, Disconnect *refusal) {
    ReservedSeat *reserved = arena_manager_find_reserved_seat(server, client);
    Arena *arena = reserved ? reserved->arena : choose_arena(server, &client->hello, now, refusal);
    if (!arena) {
        return false;
    }
    const Match *match = &arena->referee.match;
    Player player = {.profile = {.colour = arena_least_used_colour(arena)}};
    if (reserved) {
        player = reserved->player;
        player.tally = reserved->round == match->round ? player.tally : (Tally){0};
        arena_manager_drop_reserved_seat(server, reserved);
    }
    memcpy(player.profile.name, client->hello.name, sizeof player.profile.name);
    player.profile.bot = client->hello.bot;
    client->arena = arena;
    client->seat =
        client->hello.spectator ? SNAKE_NONE : arena_seat_client(arena, &player, &client->key);
    arena->paused = false;
    client->was_greeted = reserved != NULL;
    if (match->world.tick == 0) {
        quest_runner_request_checkpoint(arena, server->store);
    }
    arena->spectators += client->hello.spectator;
    server->counters.joins++;
    log_line("arena %d: %s %s from %s with key %s", arena->number, client->hello.name,
             reserved ? "rejoined" : (client->hello.spectator ? "is watching" : "joined"),
             address_host_text(client->address).text, key_text(&client->key).text);
    return true;
}

void arena_manager_leave(Server *server, Client *client, bool keep_seat, Nanos now) {
    Arena *arena = client->arena;
    const Match *match = &arena->referee.match;
    if (client->seat == SNAKE_NONE) {
        arena->spectators--;
        return;
    }
    if (arena_is_quest(arena)) {
        quest_runner_save_checkpoint(arena, server->store);
    }
    arena->paused = false;
    Player player = arena_unseat_client(arena, client->seat);
    if (keep_seat) {
        server->reserved_seats =
            alloc_reserve(server->reserved_seats, &server->reserved_seat_capacity,
                          server->reserved_seat_count + 1, sizeof(ReservedSeat));
        server->reserved_seats[server->reserved_seat_count++] = (ReservedSeat){
            client->key, client->address, arena, match->round, player, now + SEAT_KEPT};
        arena->kept_seats++;
    }
}

static void close_arena(Server *server, int index) {
    Arena *arena = server->arenas[index];
    log_line("arena %d: closed", arena->number);
    server->arenas[index] = server->arenas[--server->arena_count];
    arena_finish(arena, server->store, ROUND_DESERTED);
    arena_destroy(arena);
}

void arena_manager_tidy(Server *server, Nanos now) {
    for (int i = server->reserved_seat_count - 1; i >= 0; i--) {
        if (now > server->reserved_seats[i].expires) {
            arena_manager_drop_reserved_seat(server, &server->reserved_seats[i]);
        }
    }
    for (int i = server->arena_count - 1; i >= 0; i--) {
        const Arena *arena = server->arenas[i];
        if (arena->clients + arena->spectators + arena->kept_seats == 0) {
            close_arena(server, i);
        }
    }
}

void arena_manager_close_all(Server *server) {
    server->reserved_seat_count = 0;
    while (server->arena_count > 0) {
        close_arena(server, 0);
    }
}
