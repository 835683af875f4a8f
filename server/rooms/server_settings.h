// How a server runs its games.
#pragma once

#include "config/room_settings.h"
#include "maps/map_catalog.h"
#include "net/host.h"
#include "protocol/messages.h"

// Connections beyond the players: for those still logging in, and to tell others why they cannot.
enum { LEAST_SPARE_PEERS = 64, MOST_SPARE_PEERS = 256 };

// Where players find the page, for their invitations.
typedef struct {
    // 0 if there is no page.
    int port;
    bool is_secure;
    // Empty unless the operator has given one.
    char url[256];
} PagePlace;

// What new rooms are opened from: one of the operator's standing rooms, or else a mode.
typedef struct {
    // Empty unless it is a standing room.
    char name[ROOM_NAME_CAPACITY];
    RoomSettings settings;
    bool is_offered;
} RoomTemplate;

typedef struct {
    char name[NAME_CAPACITY];
    // Empty when there is none.
    char password[PASSWORD_CAPACITY];
    // Told to each player who joins, unless it is empty.
    char greeting[CHAT_CAPACITY];
    // Spectators count too.
    int max_players;
    // These two bound the database. 0 is no limit.
    int max_names;
    int keep_rounds;
    AddressLimits per_address;
    // Quests do not count.
    int max_private_rooms;
    // A drain stops the rounds that have not ended by then.
    int drain_seconds;
    // The settings that belong under [game]. Its mode is for players who ask for none.
    RoomSettings game;
    // The settings that belong under each mode's own section.
    RoomSettings modes[MODE_COUNT];
    bool offers_mode[MODE_COUNT];
    // Their rotations follow those of the modes, in this order.
    RoomTemplate standing_rooms[MOST_STANDING_ROOMS];
    int standing_room_count;
    bool votes;
    // The host of a lobby may send a map of their own.
    bool host_maps;
    PagePlace page;
    // Where the rest of a fleet sends clients. Each is empty if there is nowhere.
    char public_address[ADDRESS_CAPACITY];
    char public_socket[ADDRESS_CAPACITY];
    // Lines about a client end in its fields, for a log in JSON.
    bool logs_fields;
    // Only then does the log name a player, a key or an address, since an erasure cannot reach it.
    bool logs_people;
    bool record;
    uint64_t seed;
    // It serves one person's own games, so names have no owners.
    bool solo;
    // It logs only faults, since the terminal is the player's.
    bool quiet;
    // Whatever they ask for, everyone joins the first room.
    bool one_room;
    // All its players are at one screen, so any of them can pause it.
    bool one_screen;
} ServerSettings;

ServerSettings server_settings_defaults(void);
// The number of the standing room that has this name, or -1.
int server_settings_find_room(const ServerSettings *settings, const char *name);
// That of the standing room with this name, if there is one, or else that of the mode.
RoomTemplate server_settings_template(const ServerSettings *settings, const char *name, Mode mode);
