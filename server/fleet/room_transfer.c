#include "fleet/room_transfer.h"

#include "base/numbers.h"
#include "system/json_line.h"

#include <stdlib.h>

#define ARRIVAL_TIME (10 * SECOND)

Text room_transfer_key(uint32_t room_id) {
    return text_of("#%08x", room_id);
}

static json_t *describe_seat(const Key *key, int seat, int team, const Profile *profile) {
    return json_pack("{ss si si si ss}", "key", key_text(key).text, "seat", seat, "team", team,
                     "colour", profile->colour, "name", profile->name);
}

// The seats are part of the lobby, since that is where an erasure looks for a key.
static json_t *describe_lobby(const Room *room) {
    const Match *match = &room->arena->referee.match;
    json_t *seats = json_array();
    for (int i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->seat != SNAKE_NONE) {
            json_array_append_new(seats, describe_seat(&member->key, member->seat,
                                                       match->world.teams[member->seat],
                                                       &match->players[member->seat].profile));
        }
    }
    for (int i = 0; i < room->kept_seat_count; i++) {
        const KeptSeat *kept = &room->kept_seats[i];
        json_array_append_new(seats,
                              describe_seat(&kept->key, kept->seating.seat, kept->seating.team,
                                            &kept->seating.player.profile));
    }
    json_t *lobby = lobby_to_json(room->lobby, true);
    json_object_set_new(lobby, "seats", seats);
    return lobby;
}

// Everyone comes back as they would after losing their connection.
static void keep_seats(Room *room, const json_t *seats, Nanos now) {
    for (size_t i = 0; i < json_array_size(seats) && i < MOST_LOBBY_SEATS; i++) {
        const json_t *json = json_array_get(seats, i);
        KeptSeat kept = {.seating = {.seat = json_field_int(json, "seat"),
                                     .team = clamp_int(json_field_int(json, "team"), 0, MOST_TEAMS),
                                     .wants_colour = true}};
        Profile *profile = &kept.seating.player.profile;
        profile->colour = clamp_int(json_field_int(json, "colour"), 0, COLOUR_COUNT - 1);
        text_copy_printable(profile->name, NAME_CAPACITY, json_field_text(json, "name"));
        bool exists = kept.seating.seat >= 0 && kept.seating.seat < arena_places(room->arena);
        if (exists && key_from_text(json_field_text(json, "key"), &kept.key) &&
            !room_find_kept_seat(room, &kept.key)) {
            room_keep_seat(room, kept, now);
        }
    }
}

json_t *room_transfer_describe(const Room *room) {
    json_t *barred = json_array();
    for (int i = 0; i < room->barred_count; i++) {
        json_array_append_new(barred, json_string(key_text(&room->barred[i].key).text));
    }
    json_t *description =
        json_pack("{ss ss so so* so*}", "room", room->name, "map", room->arena->map->id, "barred",
                  barred, "lobby", room->lobby ? describe_lobby(room) : NULL, "destination",
                  room->move.destination ? json_integer(room->move.destination) : NULL);
    room_settings_to_json(&room->arena->settings, description);
    return description;
}

// Those of the lobby's maps that this server has. The list only borrows them.
static Rotation find_lobby_maps(const RoomManager *rooms, Mode mode, const json_t *list) {
    Rotation choices = room_manager_choices(rooms, "", mode);
    Rotation maps = {0};
    for (size_t i = 0; i < json_array_size(list) && i < MOST_LOBBY_MAPS; i++) {
        LoadedMap *loaded = rotation_find(&choices, json_field_text(json_array_get(list, i), "id"));
        if (loaded) {
            rotation_add(&maps, loaded);
        }
    }
    return maps;
}

static void bar_keys(Room *room, const json_t *keys) {
    for (size_t i = 0; json_is_string(json_array_get(keys, i)); i++) {
        Barred barred = {0};
        if (key_from_text(json_string_value(json_array_get(keys, i)), &barred.key)) {
            room_bar(room, barred);
        }
    }
}

Room *room_transfer_open(RoomManager *rooms, const char *key, const json_t *description,
                         Nanos now) {
    Mode mode = (Mode)clamp_int(json_field_int(description, "mode"), 0, MODE_COUNT - 1);
    RoomTemplate template =
        server_settings_template(rooms->settings, json_field_text(description, "room"), mode);
    RoomSettings *settings = &template.settings;
    const Rotation *maps = room_manager_rotation(rooms, template.name, (Mode)settings->mode);
    if (!template.is_offered || maps->count == 0) {
        return NULL;
    }
    // Any map will do for a round, but no quest stands in for another.
    const char *map_id = json_field_text(description, "map");
    bool has_rounds = MODE_RULES[settings->mode]->has_rounds;
    if (!has_rounds && !rotation_find(maps, map_id)) {
        return NULL;
    }
    // Only a host's choices move with the room. Otherwise this server's own settings apply.
    const json_t *given_lobby = json_object_get(description, "lobby");
    Lobby *lobby = NULL;
    if (given_lobby) {
        room_settings_from_json(settings, description);
        settings->seats = min_int(settings->seats, MOST_LOBBY_SEATS);
        Rotation chosen = find_lobby_maps(rooms, mode, json_object_get(given_lobby, "maps"));
        lobby = lobby_from_json(given_lobby);
        lobby_set_maps(lobby, chosen.count > 0 ? &chosen : maps);
        if (chosen.count == 0) {
            lobby->maps_are_chosen = false;
        }
        maps = &lobby->maps;
    }
    int map_number = max_int(rotation_place_of(maps, map_id), 0);
    // The old server let go before it would have turned to the next map.
    if (has_rounds && (!given_lobby || lobby->state == LOBBY_PLAYING)) {
        map_number = (map_number + 1) % maps->count;
    }
    Room *room = room_manager_open(rooms, &template, maps->maps[map_number], now);
    room->map_number = map_number;
    room->move.awaited_until = now + ARRIVAL_TIME;
    if (lobby) {
        room_add_lobby(room, lobby);
        keep_seats(room, json_object_get(given_lobby, "seats"), now);
    }
    if (key[0] == '#') {
        room->move.former_id = (uint32_t)strtoul(key + 1, NULL, 16);
    } else {
        room_make_private(room, key);
    }
    bar_keys(room, json_object_get(description, "barred"));
    return room;
}
