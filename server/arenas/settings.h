// How a server runs its games.
#pragma once

#include "maps/map_catalog.h"
#include "net/host.h"
#include "protocol/messages.h"
#include "rules/match.h"
#include "system/log.h"

enum { DEFAULT_ARENA_SIZE = 24, DEFAULT_BOTS = 8 };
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

// How one arena is played.
typedef struct {
    // Empty unless it is a standing room.
    char name[ROOM_NAME_CAPACITY];
    // A Mode.
    int mode;
    MatchOptions options;
    int speed;
    // Bots fill it to this many snakes. With a lobby, there are this many beside the people.
    int bots;
    int bot_skill;
    int arena_size;
    int round_seconds;
    // Nobody is let in.
    bool closed;
} RoomSettings;

typedef struct {
    char name[NAME_CAPACITY];
    // Empty when there is none.
    char password[PASSWORD_CAPACITY];
    // Told to each player who joins, unless it is empty.
    char greeting[CHAT_CAPACITY];
    // Bots fill each arena to this many snakes.
    int bots;
    int bot_skill;
    // A Speed, for arenas that open from now on.
    int speed;
    int arena_size;
    // Spectators count too.
    int max_players;
    AddressLimits per_address;
    // For those who ask for none.
    Mode mode;
    bool withheld[MODE_COUNT];
    int round_seconds[MODE_COUNT];
    MatchOptions options[MODE_COUNT];
    // Their rotations follow those of the modes, in this order.
    RoomSettings rooms[MOST_STANDING_ROOMS];
    int room_count;
    bool votes;
    PagePlace page;
    // Where the rest of a fleet sends clients. Each is empty if there is nowhere.
    char public_address[ADDRESS_CAPACITY];
    char public_socket[ADDRESS_CAPACITY];
    // Lines about a client end in its fields, for a log in JSON.
    bool logs_fields;
    bool record;
    uint64_t seed;
    // It serves one person's own games, so names have no owners.
    bool solo;
    // It logs only faults, since the terminal is the player's.
    bool quiet;
    // Whatever they ask for, everyone joins the first arena.
    bool one_room;
    // All its players are at one screen, so any of them can pause it.
    bool one_screen;
} ServerSettings;

ServerSettings server_settings_defaults(void);

RoomSettings server_settings_for_mode(const ServerSettings *settings, Mode mode);
// The number of the standing room that has this name, or -1.
int server_settings_find_room(const ServerSettings *settings, const char *name);

// For a line about ordinary play. `owner` is the settings, or an arena.
#define LOG_PLAY(owner, ...) ((owner)->quiet ? (void)0 : log_line(__VA_ARGS__))
