#include "arenas/room_transfer.h"

#include "base/alloc.h"
#include "system/json_line.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ARRIVAL_TIME (10 * SECOND)

RoomKey room_transfer_key(uint32_t arena_id) {
    RoomKey key;
    snprintf(key.text, sizeof key.text, "#%08x", arena_id);
    return key;
}

static json_t *describe_lobby(const Lobby *lobby) {
    json_t *maps = json_array();
    json_t *tally = json_array();
    for (int i = 0; i < lobby->maps.count; i++) {
        json_array_append_new(maps, json_string(lobby->maps.maps[i]->id));
    }
    for (const TallyLine *line = lobby->tally; line < lobby->tally + lobby->tally_count; line++) {
        json_array_append_new(tally,
                              json_pack("{ss ss si sb si sI}", "key", key_text(&line->key).text,
                                        "name", line->profile.name, "colour", line->profile.colour,
                                        "bot", line->profile.bot, "wins", line->wins, "points",
                                        (json_int_t)line->points));
    }
    return json_pack("{si si ss so so}", "state", lobby->state, "first_to", lobby->first_to, "host",
                     key_text(&lobby->host_key).text, "maps", maps, "tally", tally);
}

json_t *room_transfer_describe(const Arena *arena) {
    const RoomSettings *room = &arena->settings;
    json_t *barred = json_array();
    for (int i = 0; i < arena->people.barred_count; i++) {
        json_array_append_new(barred, json_string(key_text(&arena->people.barred[i].key).text));
    }
    return json_pack("{ss si sb sb si si si si si si ss so so* so*}", "room", room->name, "mode",
                     room->mode, "cutting", room->options.cutting, "handed_fruit",
                     room->options.handed_fruit, "teams", room->options.teams, "speed", room->speed,
                     "bots", room->bots, "bot_skill", room->bot_skill, "seats", room->arena_size,
                     "round_seconds", room->round_seconds, "map", arena->map->id, "barred", barred,
                     "lobby", arena->lobby ? describe_lobby(arena->lobby) : NULL, "heir",
                     arena->heir ? json_integer(arena->heir) : NULL);
}

// The writer may be of a later release, with more choices.
static int read_number(const json_t *object, const char *field, int least, int most) {
    return clamp_int(json_field_int(object, field), least, most);
}

static void read_hosts_choices(const json_t *given, RoomSettings *room) {
    int teams = read_number(given, "teams", 0, MOST_TEAMS);
    room->options =
        (MatchOptions){json_field_is_true(given, "cutting"),
                       json_field_is_true(given, "handed_fruit"), teams > 1 ? teams : 0};
    room->speed = read_number(given, "speed", 0, SPEED_COUNT - 1);
    room->arena_size = read_number(given, "seats", 1, MOST_LOBBY_SEATS);
    room->bots = read_number(given, "bots", 0, room->arena_size);
    room->bot_skill = read_number(given, "bot_skill", 0, SKILL_HARD);
    room->round_seconds = read_number(given, "round_seconds", 1, 86400);
}

static Rotation hold_lobby_maps(const ArenaManager *arenas, const Rotation *usual,
                                const json_t *ids) {
    Rotation maps = {0};
    for (size_t i = 0; i < MOST_LOBBY_MAPS && json_is_string(json_array_get(ids, i)); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        LoadedMap *loaded = rotation_find(&arenas->catalog.rotations[ROTATION_OF_CHOICES], id);
        loaded = loaded ? loaded : rotation_find(usual, id);
        if (loaded) {
            rotation_add(&maps, loaded_map_hold(loaded));
        }
    }
    return maps.count ? maps : lobby_hold_maps(usual);
}

static Lobby *read_lobby(const ArenaManager *arenas, const Rotation *usual, const json_t *given) {
    const json_t *tally = json_object_get(given, "tally");
    Lobby *lobby = lobby_create(&(Rotation){0});
    lobby->maps = hold_lobby_maps(arenas, usual, json_object_get(given, "maps"));
    lobby->state = (LobbyState)read_number(given, "state", 0, LOBBY_FINISHED);
    lobby->first_to = json_field_int(given, "first_to");
    key_from_text(json_field_text(given, "host"), &lobby->awaited_host);
    lobby->tally_count = min_int((int)json_array_size(tally), MOST_LOBBY_SEATS);
    for (int i = 0; i < lobby->tally_count; i++) {
        const json_t *read = json_array_get(tally, (size_t)i);
        TallyLine *line = &lobby->tally[i];
        *line = (TallyLine){.profile = {.colour = read_number(read, "colour", 0, COLOUR_COUNT - 1),
                                        .bot = json_field_is_true(read, "bot")},
                            json_field_int(read, "wins"),
                            json_integer_value(json_object_get(read, "points"))};
        key_from_text(json_field_text(read, "key"), &line->key);
        text_copy_printable(line->profile.name, NAME_CAPACITY, json_field_text(read, "name"));
    }
    return lobby;
}

Arena *room_transfer_open(ArenaManager *arenas, const char *key, const json_t *description,
                          Nanos now) {
    const json_t *given_lobby = json_object_get(description, "lobby");
    int standing =
        server_settings_find_room(arenas->settings, json_field_text(description, "room"));
    RoomSettings room =
        standing >= 0
            ? arenas->settings->rooms[standing]
            : server_settings_for_mode(arenas->settings,
                                       (Mode)read_number(description, "mode", 0, MODE_COUNT - 1));
    const Rotation *usual = arena_manager_rotation(arenas, &room);
    if (room.closed || usual->count == 0) {
        return NULL;
    }
    Lobby *lobby = given_lobby ? read_lobby(arenas, usual, given_lobby) : NULL;
    const Rotation *maps = lobby ? &lobby->maps : usual;
    int number = 0;
    for (int i = 0; i < maps->count; i++) {
        number = strcmp(maps->maps[i]->id, json_field_text(description, "map")) == 0 ? i : number;
    }
    // The old server let go before it would have turned to the next map.
    bool moves_on = room.mode != MODE_QUEST && (!lobby || lobby->state == LOBBY_PLAYING);
    number = (number + moves_on) % maps->count;
    if (lobby) {
        read_hosts_choices(description, &room);
    }
    Arena *arena = arena_manager_open(arenas, &room, maps->maps[number], now);
    arena->map_number = number;
    arena->lobby = lobby;
    arena->awaited_until = now + ARRIVAL_TIME;
    if (key[0] == '#') {
        arena->former_id = (uint32_t)strtoul(key + 1, NULL, 16);
    } else {
        snprintf(arena->code, sizeof arena->code, "%s", key);
    }
    const json_t *barred = json_object_get(description, "barred");
    for (size_t i = 0; json_is_string(json_array_get(barred, i)); i++) {
        Barred person = {0};
        key_from_text(json_string_value(json_array_get(barred, i)), &person.key);
        arena_people_bar(&arena->people, person);
    }
    return arena;
}
