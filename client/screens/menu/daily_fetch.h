// One question to a server about the daily puzzle, asked in the background on a connection of its
// own. docs/protocol.md has the fields of the answer.
#pragma once

#include "screens/context.h"

// It starts as {0}, and stays at one address while it waits.
typedef struct {
    // This is NULL once there is an answer or a failure.
    Connection *connection;
    WantDaily request;
    bool has_asked;
    // This is NULL until it has come. Nothing in it is to be trusted.
    json_t *answer;
    Error failure;
    // The failure is in the server's own words, so there is a server.
    bool was_refused;
} DailyFetch;

// This takes the place of any earlier question. The server is empty for this computer.
void daily_fetch_start(DailyFetch *fetch, Context *context, const ServerText *server,
                       const WantDaily *request);
// Returns whether the answer is still on its way.
bool daily_fetch_update(DailyFetch *fetch, Nanos now);
void daily_fetch_clear(DailyFetch *fetch);
