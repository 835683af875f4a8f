// How a server runs its games.
#pragma once

#include <stdint.h>

typedef struct {
    // Bots fill each arena to this many snakes.
    int bots;
    int arena_size;
    int max_players;
    int round_seconds;
    uint64_t seed;
} ServerSettings;
