#include "arenas/arena_choice.h"

#include "system/name.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_LENGTH = 6 };

// No two of these are easily confused, and they spell no words.
static const char CODE_LETTERS[] = "BCDFGHJKMNPQRTVWXY346789";

Mode arena_choice_mode(const ArenaManager *arenas, const Hello *hello) {
    Mode usual = arenas->catalog.chosen_quest ? MODE_QUEST : arenas->settings->mode;
    return hello->mode ? (Mode)(hello->mode - 1) : usual;
}

static RoomSettings settings_for(const ArenaManager *arenas, const Hello *hello) {
    int room = server_settings_find_room(arenas->settings, hello->room);
    return room >= 0 ? arenas->settings->rooms[room]
                     : server_settings_for_mode(arenas->settings, arena_choice_mode(arenas, hello));
}

LoadedMap *arena_choice_first_map(const ArenaManager *arenas, const Hello *hello) {
    RoomSettings room = settings_for(arenas, hello);
    const Rotation *rotation = arena_manager_rotation(arenas, &room);
    if (room.mode == MODE_QUEST && hello->quest[0]) {
        return rotation_find(rotation, hello->quest);
    }
    if (room.mode == MODE_QUEST && arenas->catalog.chosen_quest) {
        return arenas->catalog.chosen_quest;
    }
    return rotation->count > 0 ? rotation->maps[0] : NULL;
}

void arena_choice_tidy_code(const char *typed, char code[CODE_CAPACITY]) {
    for (; *typed; typed++) {
        if (*typed != ' ' && *typed != '-') {
            *code++ = (char)(isalnum((unsigned char)*typed) ? toupper((unsigned char)*typed) : '?');
        }
    }
    *code = '\0';
}

// Near ratings count for more than a crowd. A far one does only if it would otherwise lack people.
int arena_choice_appeal(Mode mode, int players, int their_rating, int own_rating) {
    enum { RATING_STEP = 150, FAR_STEPS = 2, ENOUGH_PLAYERS = 4 };
    int steps = MODE_RULES[mode]->ranked && their_rating
                    ? min_int(abs(their_rating - own_rating) / RATING_STEP, FAR_STEPS)
                    : 0;
    return steps == FAR_STEPS && players >= ENOUGH_PLAYERS
               ? -1
               : (FAR_STEPS - steps) * WORLD_MOST_SNAKES + players;
}

static bool has_code(const Arena *arena, const char *typed) {
    char code[CODE_CAPACITY];
    arena_choice_tidy_code(typed, code);
    return code[0] && strcmp(arena->code, code) == 0;
}

bool arena_choice_suits(const ArenaManager *arenas, const Arena *arena, const Hello *hello) {
    if (arenas->settings->one_room) {
        return true;
    }
    if (hello->code[0] || hello->opens_private_arena || arena->code[0]) {
        return has_code(arena, hello->code);
    }
    return hello->room[0] || arena->settings.name[0]
               ? names_match(arena->settings.name, hello->room)
               : arena_mode(arena) == arena_choice_mode(arenas, hello);
}

static bool has_room(const Arena *arena, const Hello *hello) {
    return hello->spectator ||
           arena->clients + arena->kept_seats + hello->guests < arena_places(arena);
}

Arena *arena_choice_find(const ArenaManager *arenas, Applicant applicant) {
    const Hello *hello = applicant.hello;
    Arena *best = NULL;
    int best_appeal = -1;
    for (int i = 0; i < arenas->count; i++) {
        Arena *arena = arenas->items[i];
        if (!arena_choice_suits(arenas, arena, hello)) {
            continue;
        }
        bool is_open = has_room(arena, hello) &&
                       !arena_people_bars(&arena->people, applicant.key, applicant.address);
        if (arena->code[0] || arenas->settings->one_room ||
            (is_open && arena_manager_is_known_as(arenas, arena, hello->arena))) {
            return arena;
        }
        int appeal = is_open ? arena_choice_appeal(arena_mode(arena), arena->clients,
                                                   hello->spectator ? 0 : arena_rating(arena),
                                                   applicant.rating)
                             : -1;
        best = appeal > best_appeal ? arena : best;
        best_appeal = max_int(appeal, best_appeal);
    }
    return best;
}

// A client is let in only if it could follow every round, and not just the first.
static int version_of_rounds(const RoomSettings *room, const Rotation *maps) {
    return max_int(match_rules_version((Mode)room->mode, room->options, (Speed)room->speed),
                   room->mode == MODE_QUEST ? 1 : rotation_version(maps));
}

static bool offers(const ArenaManager *arenas, const Hello *hello, Disconnect *refusal) {
    RoomSettings room = settings_for(arenas, hello);
    if (hello->room[0] && (!room.name[0] || room.closed)) {
        return disconnect_set(refusal, DISCONNECT_NO_ARENA,
                              "This server has no room of that name.");
    }
    if (room.closed || !arena_choice_first_map(arenas, hello)) {
        return disconnect_set(refusal, DISCONNECT_NO_ARENA, "This server does not offer that %s.",
                              room.mode == MODE_QUEST && !room.closed ? "quest" : "mode");
    }
    return hello_can_follow(hello, version_of_rounds(&room, arena_manager_rotation(arenas, &room)),
                            refusal);
}

static bool admits(const Arena *arena, Applicant applicant, Disconnect *refusal) {
    if (arena_people_bars(&arena->people, applicant.key, applicant.address)) {
        return disconnect_set(refusal, DISCONNECT_KICKED, "You were removed from that room.");
    }
    if (!has_room(arena, applicant.hello)) {
        return disconnect_set(refusal, DISCONNECT_FULL, "That private arena is full.");
    }
    return hello_can_follow(applicant.hello,
                            max_int(match_version(&arena->referee.match),
                                    arena->lobby ? rotation_version(&arena->lobby->maps) : 1),
                            refusal);
}

// Quests need no limit of their own, since each has a client or a kept seat.
static bool make_code(const ArenaManager *arenas, Mode mode, char code[CODE_CAPACITY]) {
    int open = 0;
    for (bool taken = true; taken;) {
        for (int i = 0; i < CODE_LENGTH; i++) {
            code[i] = CODE_LETTERS[randombytes_uniform(sizeof CODE_LETTERS - 1)];
        }
        taken = false;
        open = 0;
        for (int i = 0; i < arenas->count; i++) {
            taken |= has_code(arenas->items[i], code);
            open += arenas->items[i]->code[0] && !arena_is_quest(arenas->items[i]);
        }
    }
    return open < MOST_PRIVATE_ARENAS || mode == MODE_QUEST;
}

static Arena *open_for(ArenaManager *arenas, const Hello *hello, Nanos now, Disconnect *refusal) {
    RoomSettings room = settings_for(arenas, hello);
    bool quest = room.mode == MODE_QUEST;
    bool one_room = arenas->settings->one_room;
    char code[CODE_CAPACITY] = "";
    if ((quest || hello->opens_private_arena) && !make_code(arenas, (Mode)room.mode, code)) {
        disconnect_set(refusal, DISCONNECT_FULL,
                       "This server has no room for another private arena.");
        return NULL;
    }
    const Rotation *maps = arena_manager_rotation(arenas, &room);
    bool has_lobby = hello->wants_lobby && !quest && (code[0] || one_room);
    if (has_lobby) {
        room.name[0] = '\0';
        room.arena_size = min_int(room.arena_size, MOST_LOBBY_SEATS);
        room.bots = clamp_int(room.bots - 1 - hello->guests, 0,
                              one_room ? MOST_LOBBY_SEATS : USUAL_LOBBY_BOTS);
    }
    Arena *arena = arena_manager_open(arenas, &room, arena_choice_first_map(arenas, hello), now);
    memcpy(arena->code, code, sizeof code);
    arena->lobby = has_lobby ? lobby_create(maps) : NULL;
    return arena;
}

Arena *arena_choice_make(ArenaManager *arenas, Applicant applicant, Nanos now,
                         Disconnect *refusal) {
    const Hello *hello = applicant.hello;
    Arena *arena = arena_choice_find(arenas, applicant);
    if (arena) {
        bool is_public = !arena->code[0] && !arenas->settings->one_room;
        return (!is_public || offers(arenas, hello, refusal)) && admits(arena, applicant, refusal)
                   ? arena
                   : NULL;
    }
    // A quest whose arena has gone, as after a restart, goes on from its checkpoint in a new one.
    if (hello->code[0] && !(arena_choice_mode(arenas, hello) == MODE_QUEST && hello->quest[0])) {
        disconnect_set(refusal, DISCONNECT_NO_ARENA,
                       "No private arena has that code. One closes when everyone has left.");
        return NULL;
    }
    return offers(arenas, hello, refusal) ? open_for(arenas, hello, now, refusal) : NULL;
}
