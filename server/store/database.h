// The SQLite file: its schema, and what is written to it. One thread at a time uses a connection.
#pragma once

#include "base/error.h"
#include "net/keys.h"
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
bool database_write_name(sqlite3 *database, const char *name, const Key *owner, Error *error);

// Calls `take` with the two text columns of each row: a name and its owner's key, oldest first, or
// who is banned and why.
typedef void (*RowTaker)(void *context, const char *first, const char *second);
bool database_read_names(sqlite3 *database, RowTaker take, void *context, Error *error);
bool database_read_bans(sqlite3 *database, RowTaker take, void *context, Error *error);
