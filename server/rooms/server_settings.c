#include "rooms/server_settings.h"

#include "system/name.h"

ServerSettings server_settings_defaults(void) {
    ServerSettings settings = {.name = "Snakefold server",
                               .max_players = 256,
                               .per_address = {.players = 16},
                               .max_private_rooms = 64,
                               .drain_seconds = 330,
                               .game = room_settings_defaults(MODE_ARENA),
                               .votes = true,
                               .host_maps = true};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings.modes[mode] = room_settings_defaults((Mode)mode);
        settings.offers_mode[mode] = true;
    }
    return settings;
}

int server_settings_find_room(const ServerSettings *settings, const char *name) {
    if (!name[0]) {
        return -1;
    }
    for (int i = 0; i < settings->standing_room_count; i++) {
        if (names_match(settings->standing_rooms[i].name, name)) {
            return i;
        }
    }
    return -1;
}

RoomTemplate server_settings_template(const ServerSettings *settings, const char *name, Mode mode) {
    int standing = server_settings_find_room(settings, name);
    if (standing >= 0) {
        return settings->standing_rooms[standing];
    }
    RoomSettings room = settings->game;
    room_settings_copy(&room, &settings->modes[mode], IN_MODE_SECTIONS);
    room.mode = (int)mode;
    // Such a game waits for its players, so it has no use for bots or another speed.
    if (MODE_RULES[mode]->goes_by_moves) {
        room.bots = 0;
        room.speed = SPEED_NORMAL;
    }
    return (RoomTemplate){.settings = room, .is_offered = settings->offers_mode[mode]};
}
