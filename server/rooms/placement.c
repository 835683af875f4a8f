#include "rooms/placement.h"

#include "base/numbers.h"
#include "system/name.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_LENGTH = 6, USUAL_LOBBY_BOTS = 3 };
// No two of these are easily confused, and they spell no words.
static const char CODE_LETTERS[] = "BCDFGHJKMNPQRTVWXY346789";

Mode placement_mode(const RoomManager *rooms, const Hello *hello) {
    if (hello->mode) {
        return (Mode)(hello->mode - 1);
    }
    return rooms->catalog.chosen_quest ? MODE_QUEST : (Mode)rooms->settings->game.mode;
}

static RoomTemplate template_for(const RoomManager *rooms, const Hello *hello) {
    return server_settings_template(rooms->settings, hello->room, placement_mode(rooms, hello));
}

LoadedMap *placement_first_map(const RoomManager *rooms, const Hello *hello) {
    RoomTemplate template = template_for(rooms, hello);
    const Rotation *maps =
        room_manager_rotation(rooms, template.name, (Mode) template.settings.mode);
    if (template.settings.mode == MODE_QUEST) {
        if (hello->quest[0]) {
            return rotation_find(maps, hello->quest);
        }
        if (rooms->catalog.chosen_quest) {
            return rooms->catalog.chosen_quest;
        }
    }
    return maps->count > 0 ? maps->maps[0] : NULL;
}

void placement_tidy_code(const char *typed, char code[CODE_CAPACITY]) {
    for (; *typed; typed++) {
        if (*typed != ' ' && *typed != '-') {
            *code++ = (char)(isalnum((unsigned char)*typed) ? toupper((unsigned char)*typed) : '?');
        }
    }
    *code = '\0';
}

bool placement_is_code(const char *typed) {
    char code[CODE_CAPACITY];
    if (strlen(typed) >= sizeof code) {
        return false;
    }
    placement_tidy_code(typed, code);
    return strlen(code) == CODE_LENGTH && strspn(code, CODE_LETTERS) == CODE_LENGTH;
}

static bool is_public_kind_wanted(const RoomManager *rooms, const char *name, Mode mode,
                                  const Hello *hello) {
    if (hello->room[0] || name[0]) {
        return names_match(name, hello->room);
    }
    return mode == placement_mode(rooms, hello);
}

// Whether it is of the kind that the hello asks for, full or not.
static bool is_kind_wanted(const RoomManager *rooms, const Room *room, const Hello *hello) {
    if (rooms->settings->one_room) {
        return true;
    }
    if (hello->code[0] || hello->opens_private_arena || room->code[0]) {
        char code[CODE_CAPACITY];
        placement_tidy_code(hello->code, code);
        return code[0] && strcmp(room->code, code) == 0;
    }
    return is_public_kind_wanted(rooms, room->name, arena_mode(room->arena), hello);
}

static bool fits(const Hello *hello, int taken, int places) {
    return hello->spectator || taken + hello->guests < places;
}

static bool has_free_seat(const Room *room, const Hello *hello) {
    return fits(hello, room->arena->clients + room->kept_seat_count, arena_places(room->arena));
}

// Near ratings count for more than a crowd. A far one does only if it would otherwise lack people.
int placement_score(const RoomManager *rooms, const RoomListing *listing, const Member *member) {
    enum { RATING_STEP = 150, FAR_STEPS = 2, ENOUGH_PLAYERS = 4 };
    const Hello *hello = &member->hello;
    if (!is_public_kind_wanted(rooms, listing->name, listing->mode, hello) ||
        !fits(hello, listing->players, listing->places)) {
        return -1;
    }
    int steps = 0;
    if (listing->rating && !hello->spectator) {
        steps = min_int(abs(listing->rating - member->rating) / RATING_STEP, FAR_STEPS);
    }
    if (steps == FAR_STEPS && listing->players >= ENOUGH_PLAYERS) {
        return -1;
    }
    return (FAR_STEPS - steps) * WORLD_MOST_SNAKES + listing->players;
}

RoomListing placement_brief_listing(const Room *room) {
    const Arena *arena = room->arena;
    RoomListing listing = {.id = room->id,
                           .mode = arena_mode(arena),
                           .players = arena->clients,
                           .places = arena_places(arena),
                           .rating = arena_rating(arena)};
    memcpy(listing.name, room->name, sizeof listing.name);
    return listing;
}

Room *placement_find_kept(const RoomManager *rooms, const Member *member) {
    if (member->hello.spectator || member->hello.opens_private_arena) {
        return NULL;
    }
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (room_find_kept_seat(room, &member->key) &&
            is_kind_wanted(rooms, room, &member->hello)) {
            return room;
        }
    }
    return NULL;
}

Room *placement_find(const RoomManager *rooms, const Member *member) {
    const Hello *hello = &member->hello;
    Room *best = NULL;
    int best_score = -1;
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (!is_kind_wanted(rooms, room, hello)) {
            continue;
        }
        // No other room would do, so they are told if this one will not take them.
        if (room->code[0] || rooms->settings->one_room) {
            return room;
        }
        if (!has_free_seat(room, hello) || room_bars(room, member)) {
            continue;
        }
        if (room_is_known_as(room, hello->arena)) {
            return room;
        }
        RoomListing listing = placement_brief_listing(room);
        int score = placement_score(rooms, &listing, member);
        if (score > best_score) {
            best = room;
            best_score = score;
        }
    }
    return best;
}

static bool check_offered(const RoomManager *rooms, const Hello *hello, Notice *refusal) {
    RoomTemplate template = template_for(rooms, hello);
    if (hello->room[0] && !(template.name[0] && template.is_offered)) {
        return REFUSE(refusal, NOTICE_NO_SUCH_ROOM);
    }
    if (!template.is_offered) {
        return REFUSE(refusal, NOTICE_MODE_NOT_OFFERED);
    }
    if (!placement_first_map(rooms, hello)) {
        bool wants_quest = template.settings.mode == MODE_QUEST;
        return REFUSE(refusal, wants_quest ? NOTICE_QUEST_NOT_OFFERED : NOTICE_MODE_NOT_OFFERED);
    }
    return true;
}

static bool check_entry(const RoomManager *rooms, const Room *room, const Member *member,
                        Notice *refusal) {
    bool is_public = !room->code[0] && !rooms->settings->one_room;
    if (is_public && !check_offered(rooms, &member->hello, refusal)) {
        return false;
    }
    if (room_bars(room, member)) {
        return REFUSE(refusal, NOTICE_KEPT_OUT_OF_ROOM);
    }
    if (!fits(&member->hello, room->arena->clients, arena_places(room->arena))) {
        return REFUSE(refusal, NOTICE_ROOM_FULL);
    }
    return true;
}

// Quests need no limit of their own, since each has a client or a kept seat.
static int count_private_rooms(const RoomManager *rooms) {
    int count = 0;
    for (int i = 0; i < rooms->count; i++) {
        if (rooms->items[i]->code[0] && room_rules(rooms->items[i])->has_rounds) {
            count++;
        }
    }
    return count;
}

// The private room that has been empty longest, or NULL. One that has just been opened again has
// no kept seat, and its players are on their way.
static Room *longest_empty_room(const RoomManager *rooms) {
    Room *found = NULL;
    Nanos earliest = INT64_MAX;
    for (int i = 0; i < rooms->count; i++) {
        Room *room = rooms->items[i];
        if (!room->code[0] || !room_rules(room)->has_rounds || room->member_count > 0 ||
            room->move.awaited_until) {
            continue;
        }
        Nanos emptied = 0;
        for (int j = 0; j < room->kept_seat_count; j++) {
            if (room->kept_seats[j].since > emptied) {
                emptied = room->kept_seats[j].since;
            }
        }
        if (emptied < earliest) {
            found = room;
            earliest = emptied;
        }
    }
    return found;
}

static bool make_way_for_private_room(RoomManager *rooms) {
    while (count_private_rooms(rooms) >= rooms->settings->max_private_rooms) {
        Room *empty = longest_empty_room(rooms);
        if (!empty) {
            return false;
        }
        room_manager_close(rooms, empty);
    }
    return true;
}

static bool is_code_taken(const RoomManager *rooms, const char *code) {
    for (int i = 0; i < rooms->count; i++) {
        if (strcmp(rooms->items[i]->code, code) == 0) {
            return true;
        }
    }
    return false;
}

static void give_new_code(const RoomManager *rooms, Room *room) {
    char code[CODE_CAPACITY] = "";
    do {
        for (int i = 0; i < CODE_LENGTH; i++) {
            code[i] = CODE_LETTERS[randombytes_uniform(sizeof CODE_LETTERS - 1)];
        }
    } while (is_code_taken(rooms, code));
    room_make_private(room, code);
}

static Room *open_room(RoomManager *rooms, const Hello *hello, Nanos now, Notice *refusal) {
    RoomTemplate template = template_for(rooms, hello);
    RoomSettings *settings = &template.settings;
    const Rotation *maps = room_manager_rotation(rooms, template.name, (Mode)settings->mode);
    bool has_rounds = MODE_RULES[settings->mode]->has_rounds;
    if (has_rounds && hello->opens_private_arena && !make_way_for_private_room(rooms)) {
        *refusal = NOTICE(NOTICE_TOO_MANY_ROOMS);
        return NULL;
    }
    bool one_room = rooms->settings->one_room;
    bool has_lobby = has_rounds && hello->wants_lobby && (hello->opens_private_arena || one_room);
    if (has_lobby) {
        template.name[0] = '\0';
        settings->seats = min_int(settings->seats, MOST_LOBBY_SEATS);
        // A lobby counts its bots beside the people.
        settings->bots = clamp_int(settings->bots - 1 - hello->guests, 0,
                                   one_room ? MOST_LOBBY_SEATS : USUAL_LOBBY_BOTS);
    }
    Room *room = room_manager_open(rooms, &template, placement_first_map(rooms, hello), now);
    if (hello->opens_private_arena || !has_rounds) {
        give_new_code(rooms, room);
    }
    if (has_lobby) {
        room_add_lobby(room, lobby_create(maps));
    }
    return room;
}

Room *placement_make(RoomManager *rooms, const Member *member, Nanos now, Notice *refusal) {
    const Hello *hello = &member->hello;
    Room *room = placement_find(rooms, member);
    if (room) {
        if (!check_entry(rooms, room, member, refusal)) {
            return NULL;
        }
        while (!has_free_seat(room, hello)) {
            room_drop_kept_seat(room, room_oldest_kept_seat(room, NULL));
        }
        return room;
    }
    // A quest whose room has gone, as after a restart, goes on from its checkpoint in a new one.
    bool resumes_quest = hello->quest[0] && placement_mode(rooms, hello) == MODE_QUEST;
    if (hello->code[0] && !resumes_quest) {
        *refusal = NOTICE(NOTICE_NO_SUCH_CODE);
        return NULL;
    }
    if (!check_offered(rooms, hello, refusal)) {
        return NULL;
    }
    return open_room(rooms, hello, now, refusal);
}
