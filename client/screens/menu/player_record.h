// The player's record on one server, fetched in the background. docs/progress.md has its fields.
#pragma once

#include "screens/context.h"
#include "system/json_line.h"

// Starts as {0}.
typedef struct {
    // A connection of its own, or else the session of the game under way and how many records that
    // had.
    Connection *connection;
    const Session *borrowed;
    int records_before;
    // NULL until it has come. Nothing in it is to be trusted.
    json_t *record;
    Error failure;
} PlayerRecord;

void player_record_fetch(PlayerRecord *player_record, Context *context, const PlayRequest *request);
// Free the player record before the session.
void player_record_fetch_through(PlayerRecord *player_record, Session *session);
// Returns whether it is still on its way.
bool player_record_update(PlayerRecord *player_record, Nanos now);
void player_record_free(PlayerRecord *player_record);
