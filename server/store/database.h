// The SQLite file: its schema, and what is written to it. One thread at a time uses a connection.
#pragma once

#include "base/error.h"
#include "rules/match.h"

#include <sqlite3.h>

typedef struct {
    char map[MAP_NAME_CAPACITY];
    int64_t ended_unix;
    int ticks;
    // False when the server was stopped during the round.
    bool complete;
    // Best first. Owned.
    Player *players;
    int player_count;
} RoundResult;

// Creates or migrates the file. Refuses one that is foreign or newer, and leaves it untouched.
sqlite3 *database_open(const char *path, Error *error);

// Writes all of the round or none of it.
bool database_write_round(sqlite3 *database, const RoundResult *round, Error *error);
