#include "arenas/arena_manager.h"

#include "arenas/arena_play.h"
#include "arenas/quest_runner.h"
#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

// A map changes this long before its round, so that everyone has it in time.
enum { LOADING_TICKS = 2 * TICKS_PER_SECOND };

const Rotation *arena_manager_rotation(const ArenaManager *arenas, const RoomSettings *room) {
    int number = server_settings_find_room(arenas->settings, room->name);
    return &arenas->catalog.rotations[number < 0 ? room->mode : FIRST_ROOM_ROTATION + number];
}

LoadedMap *arena_manager_find_choice(const ArenaManager *arenas, const Arena *arena,
                                     const char *typed) {
    LoadedMap *found = rotation_find_typed(arena_manager_choices(arenas, arena), typed);
    return found ? found
                 : rotation_find_typed(arena_manager_rotation(arenas, &arena->settings), typed);
}

// Moves the arena on to its next map or quest, if that is due.
static void rotate(ArenaManager *arenas, Arena *arena) {
    const Match *match = &arena->referee.match;
    bool quest = match_is_quest(match);
    bool due = quest ? arena->runner.wants_next
                     : !match->playing && match->phase_ends - match->world.tick == LOADING_TICKS;
    arena->map_was_chosen &= !match->playing;
    if (!due || arena->map_was_chosen || arena->heir) {
        return;
    }
    if (arena->voted_map) {
        arena_change_map(arena, arena->voted_map, arenas->store);
        loaded_map_release(arena->voted_map);
        arena->voted_map = NULL;
        return;
    }
    const Rotation *rotation =
        arena->lobby ? &arena->lobby->maps : arena_manager_rotation(arenas, &arena->settings);
    if (rotation->count == 0) {
        return;
    }
    for (int i = 0; quest && i < rotation->count; i++) {
        arena->map_number =
            strcmp(rotation->maps[i]->id, arena->map->id) == 0 ? i : arena->map_number;
    }
    arena->map_number = (arena->map_number + 1) % rotation->count;
    LoadedMap *next = rotation->maps[arena->map_number];
    if (quest || !key_equals(&next->hash, &arena->map->hash)) {
        arena_change_map(arena, next, arenas->store);
        quest_runner_request_checkpoint(arena, arenas->store);
    }
}

Arena *arena_manager_open(ArenaManager *arenas, const RoomSettings *room, LoadedMap *first,
                          Nanos now) {
    int number = ++arenas->opened;
    Nanos tick = tick_nanos((Speed)room->speed);
    Nanos due = (now / tick + 1) * tick + number % TICK_PHASES * tick / TICK_PHASES;
    arenas->items =
        alloc_reserve(arenas->items, &arenas->capacity, arenas->count + 1, sizeof(Arena *));
    Arena *arena = arena_create(number, room, first, arenas->settings, due);
    arenas->items[arenas->count++] = arena;
    LOG_PLAY(arena, "arena %d: opened", number);
    return arena;
}

static void close_arena(ArenaManager *arenas, int index) {
    Arena *arena = arenas->items[index];
    LOG_PLAY(arena, "arena %d: closed", arena->number);
    arenas->items[index] = arenas->items[--arenas->count];
    arena_finish(arena, arenas->store, ROUND_DESERTED);
    arena_destroy(arena);
}

// After a longer stall an arena carries on from where it was, since nobody could steer meanwhile.
enum { MOST_TICKS_CAUGHT_UP = 4 };

// Clients are still fed during a pause. That needs a stream, and a match with no events that are
// not yet in it, or a snapshot and a later frame would both hold them.
static bool stands_still(const Arena *arena) {
    return arena->paused && arena->stream.size > 0 && arena->referee.frame.count == 0;
}

static void play_due_ticks(ArenaManager *arenas, Arena *arena, Nanos now) {
    Nanos tick = arena_tick_nanos(arena);
    if (now - arena->due > MOST_TICKS_CAUGHT_UP * tick) {
        LOG_PLAY(arena, "warning: arena %d stalled for %lld ms", arena->number,
                 (long long)((now - arena->due) / MILLISECOND));
        int64_t skipped = (now - arena->due) / tick;
        arenas->ticks.skipped += skipped;
        arena->due += skipped * tick;
    }
    arena->ticked = arena->due <= now;
    for (; arena->due <= now; arena->due += tick) {
        if (!stands_still(arena)) {
            arenas->ticks.played++;
            arenas->ticks.late += now - arena->due > tick / TICK_PHASES;
            arena_tick(arena, &arenas->ai, arenas->store);
            if (arenas->settings->record || arena->recorder.recording) {
                recorder_note_tick(&arena->recorder, arena->number, &arena->referee.match,
                                   &arena->last_frame, arenas->store);
            }
            rotate(arenas, arena);
        }
    }
}

void arena_manager_update(ArenaManager *arenas, Nanos now) {
    for (int i = arenas->count - 1; i >= 0; i--) {
        Arena *arena = arenas->items[i];
        arena->awaited_until = now < arena->awaited_until ? arena->awaited_until : 0;
        if (arena->clients + arena->spectators + arena->kept_seats == 0 && !arena->awaited_until) {
            close_arena(arenas, i);
        }
    }
    for (int i = 0; i < arenas->count; i++) {
        play_due_ticks(arenas, arenas->items[i], now);
    }
}

Nanos arena_manager_next_due(const ArenaManager *arenas, Nanos latest) {
    for (int i = 0; i < arenas->count; i++) {
        latest = arenas->items[i]->due < latest ? arenas->items[i]->due : latest;
    }
    return latest;
}

void arena_manager_free(ArenaManager *arenas) {
    while (arenas->count > 0) {
        close_arena(arenas, 0);
    }
    bot_ai_free(&arenas->ai);
    map_catalog_free(&arenas->catalog);
    free(arenas->items);
}
