#include "server/lobby.h"

#include "base/alloc.h"
#include "system/log.h"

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

Arena *lobby_find_arena(Server *server, Nanos now) {
    Arena *fullest = NULL;
    for (int i = 0; i < server->arena_count; i++) {
        Arena *arena = server->arenas[i];
        if (arena->guests < server->settings.arena_size &&
            (!fullest || arena->guests > fullest->guests)) {
            fullest = arena;
        }
    }
    return fullest ? fullest : open_arena(server, now);
}

void lobby_close_empty_arenas(Server *server) {
    for (int i = server->arena_count - 1; i >= 0; i--) {
        Arena *arena = server->arenas[i];
        if (arena->guests == 0) {
            log_line("arena %d: closed", arena->number);
            server->arenas[i] = server->arenas[--server->arena_count];
            arena_destroy(arena);
        }
    }
}
