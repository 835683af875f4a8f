// What a player does in a quest while the session is catching up or connecting again is held, and
// sent once it can be.
#pragma once

#include "net/keys.h"
#include "protocol/messages.h"

// This is more than anyone can type before a session gives up, and fewer than a server allows at
// once.
enum { MOST_HELD_COMMANDS = 400 };

// Starts as {0}.
typedef struct {
    QuestCommand commands[MOST_HELD_COMMANDS];
    int count;
    // They were meant for this arena and map.
    uint32_t arena;
    Key map_hash;
} HeldCommands;
