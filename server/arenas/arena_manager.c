#include "arenas/arena_manager.h"

#include "arenas/arena_play.h"
#include "arenas/quest_runner.h"
#include "base/alloc.h"
#include "mapfile/map_parser.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// A map changes this long before its round, so that everyone has it in time.
enum { CODE_LENGTH = 6, LOADING_TICKS = 2 * TICKS_PER_SECOND };

// No two of these are easily confused, and they spell no words.
static const char CODE_LETTERS[] = "BCDFGHJKMNPQRTVWXY346789";

Mode arena_manager_mode_for(const ArenaManager *arenas, const Hello *hello) {
    Mode usual = arenas->catalog.chosen_quest ? MODE_QUEST : arenas->settings->mode;
    return hello->mode ? (Mode)(hello->mode - 1) : usual;
}

LoadedMap *arena_manager_first_map(const ArenaManager *arenas, const Hello *hello) {
    Mode mode = arena_manager_mode_for(arenas, hello);
    const Rotation *rotation = &arenas->catalog.rotations[mode];
    if (mode == MODE_QUEST && hello->quest[0]) {
        return rotation_find(rotation, hello->quest);
    }
    if (mode == MODE_QUEST && arenas->catalog.chosen_quest) {
        return arenas->catalog.chosen_quest;
    }
    return rotation->count > 0 ? rotation->maps[0] : NULL;
}

// Moves the arena on to its next map or quest, if that is due.
static void rotate(ArenaManager *arenas, Arena *arena) {
    const Match *match = &arena->referee.match;
    const Rotation *rotation = &arenas->catalog.rotations[match->mode];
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
        arena_change_map(arena, next, arenas->store);
        quest_runner_request_checkpoint(arena, arenas->store);
    }
}

static Arena *open_arena(ArenaManager *arenas, const Hello *hello, Nanos now) {
    int number = ++arenas->opened;
    Mode mode = arena_manager_mode_for(arenas, hello);
    Nanos tick = tick_nanos(server_settings_speed(arenas->settings, mode));
    Nanos due = (now / tick + 1) * tick + number % TICK_PHASES * tick / TICK_PHASES;
    arenas->items =
        alloc_reserve(arenas->items, &arenas->capacity, arenas->count + 1, sizeof(Arena *));
    Arena *arena =
        arena_create(number, mode, arena_manager_first_map(arenas, hello), arenas->settings, due);
    arenas->items[arenas->count++] = arena;
    LOG_PLAY(arena, "arena %d: opened", number);
    return arena;
}

// Case, blanks and dashes in what was typed do not matter.
static Arena *find_private_arena(const ArenaManager *arenas, const char *typed) {
    char code[CODE_CAPACITY] = "";
    for (size_t size = 0; *typed; typed++) {
        if (*typed != ' ' && *typed != '-') {
            code[size++] = (char)toupper((unsigned char)*typed);
        }
    }
    for (int i = 0; i < arenas->count && code[0]; i++) {
        if (strcmp(arenas->items[i]->code, code) == 0) {
            return arenas->items[i];
        }
    }
    return NULL;
}

// Quests need no limit of their own, since each has a client or a kept seat.
static Arena *open_private_arena(ArenaManager *arenas, const Hello *hello, Nanos now) {
    int open = 0;
    for (int i = 0; i < arenas->count; i++) {
        open += arenas->items[i]->code[0] && !arena_is_quest(arenas->items[i]);
    }
    if (open == MOST_PRIVATE_ARENAS && arena_manager_mode_for(arenas, hello) != MODE_QUEST) {
        return NULL;
    }
    char code[CODE_CAPACITY] = "";
    while (!code[0] || find_private_arena(arenas, code)) {
        for (int i = 0; i < CODE_LENGTH; i++) {
            code[i] = CODE_LETTERS[randombytes_uniform(sizeof CODE_LETTERS - 1)];
        }
    }
    Arena *arena = open_arena(arenas, hello, now);
    memcpy(arena->code, code, sizeof code);
    return arena;
}

static bool has_room(const Arena *arena, const Hello *hello) {
    return hello->spectator || arena->clients + arena->kept_seats < arena_places(arena);
}

Arena *arena_manager_find(const ArenaManager *arenas, const Hello *hello) {
    if (hello->code[0] || hello->opens_private_arena) {
        return find_private_arena(arenas, hello->code);
    }
    Arena *fullest = NULL;
    for (int i = 0; i < arenas->count; i++) {
        Arena *arena = arenas->items[i];
        if (!arena->code[0] && arena_mode(arena) == arena_manager_mode_for(arenas, hello) &&
            has_room(arena, hello) && (!fullest || arena->clients > fullest->clients)) {
            fullest = arena;
        }
    }
    return fullest;
}

// A client is let in only if it could follow every round, and not just the first.
static int version_of_rounds(const ArenaManager *arenas, Mode mode) {
    const Rotation *rotation = &arenas->catalog.rotations[mode];
    int version = match_rules_version(mode, arenas->settings->options[mode],
                                      server_settings_speed(arenas->settings, mode));
    for (int i = 0; mode != MODE_QUEST && i < rotation->count; i++) {
        version = max_int(version, map_version(&rotation->maps[i]->space->map));
    }
    return version;
}

static bool offers(const ArenaManager *arenas, const Hello *hello, Disconnect *refusal) {
    Mode mode = arena_manager_mode_for(arenas, hello);
    bool withheld = arenas->settings->withheld[mode];
    if (withheld || !arena_manager_first_map(arenas, hello)) {
        return disconnect_set(refusal, DISCONNECT_NO_ARENA, "This server does not offer that %s.",
                              mode == MODE_QUEST && !withheld ? "quest" : "mode");
    }
    return hello_can_follow(hello, version_of_rounds(arenas, mode), refusal);
}

Arena *arena_manager_choose(ArenaManager *arenas, const Hello *hello, Nanos now,
                            Disconnect *refusal) {
    if (!hello->code[0] && !offers(arenas, hello, refusal)) {
        return NULL;
    }
    Arena *arena = arena_manager_find(arenas, hello);
    bool quest = arena_manager_mode_for(arenas, hello) == MODE_QUEST;
    if (arena) {
        disconnect_set(refusal, DISCONNECT_FULL, "That private arena is full.");
        bool fits = has_room(arena, hello) &&
                    hello_can_follow(hello, match_version(&arena->referee.match), refusal);
        return fits ? arena : NULL;
    }
    // A quest whose arena has gone, as after a restart, goes on from its checkpoint in a new one.
    if (hello->code[0] && !(quest && hello->quest[0])) {
        disconnect_set(refusal, DISCONNECT_NO_ARENA,
                       "No private arena has that code. One closes when everyone has left.");
        return NULL;
    }
    if (!offers(arenas, hello, refusal)) {
        return NULL;
    }
    disconnect_set(refusal, DISCONNECT_FULL, "This server has no room for another private arena.");
    return (quest || hello->opens_private_arena ? open_private_arena : open_arena)(arenas, hello,
                                                                                   now);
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
        const Arena *arena = arenas->items[i];
        if (arena->clients + arena->spectators + arena->kept_seats == 0) {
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
