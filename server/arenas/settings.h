// How a server runs its games.
#pragma once

#include "net/address.h"
#include "protocol/limits.h"
#include "rules/match.h"

typedef struct {
    char name[NAME_CAPACITY];
    // Empty when there is none.
    char password[PASSWORD_CAPACITY];
    // Told to each player who joins, unless it is empty.
    char greeting[CHAT_CAPACITY];
    // Bots fill each arena to this many snakes.
    int bots;
    int bot_skill;
    int arena_size;
    // Spectators count too.
    int max_players;
    AddressLimits per_address;
    // For those who ask for none.
    Mode mode;
    bool withheld[MODE_COUNT];
    int round_seconds[MODE_COUNT];
    bool record;
    uint64_t seed;
    // It serves one person's own games, so names have no owners.
    bool solo;
} ServerSettings;
