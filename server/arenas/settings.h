// How a server runs its games.
#pragma once

#include "net/host.h"
#include "protocol/limits.h"
#include "rules/match.h"
#include "system/log.h"

enum { DEFAULT_ARENA_SIZE = 24, DEFAULT_BOTS = 8 };
// Connections beyond the players: for those still logging in, and to tell others why they cannot.
enum { LEAST_SPARE_PEERS = 64, MOST_SPARE_PEERS = 256 };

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
    bool record;
    uint64_t seed;
    // It serves one person's own games, so names have no owners.
    bool solo;
    // It logs only faults, since the terminal is the player's.
    bool quiet;
} ServerSettings;

ServerSettings server_settings_defaults(void);

// A quest waits for its players' moves, so it has no use for another speed.
static inline Speed server_settings_speed(const ServerSettings *settings, Mode mode) {
    return mode == MODE_QUEST ? SPEED_NORMAL : (Speed)settings->speed;
}

// For a line about ordinary play. `owner` is the settings, or an arena.
#define LOG_PLAY(owner, ...) ((owner)->quiet ? (void)0 : log_line(__VA_ARGS__))
