// Finding, telling or kicking players, on whichever server of the fleet they are.
#pragma once

#include "clients/client_table.h"

// The list is borrowed. `unanswered` counts the servers that were too slow.
typedef void SearchDone(void *context, int ticket, json_t *players, int unanswered);

typedef struct {
    // 0 for a free place.
    int ticket;
    SearchDone *done;
    void *context;
    json_t *players;
    int unanswered;
    Nanos deadline;
} PlayerSearch;

enum { MOST_SEARCHES = 32 };

// Starts as {0}.
typedef struct {
    PlayerSearch items[MOST_SEARCHES];
} PlayerSearches;

// An order has a `target` as for a ban, or else a `name`. With a `sentence` they are told it, and
// with `kicks` sent away too. It takes over the order. The caller fills in the first three of
// `search`.
void player_search_start(PlayerSearches *searches, ClientTable *clients, PlayerSearch search,
                         json_t *order, Nanos now);
// For an event of the fleet, which may be about something else.
void player_search_take_event(PlayerSearches *searches, ClientTable *clients, uint32_t sender,
                              const json_t *body, Nanos now);
void player_search_expire(PlayerSearches *searches, Nanos now);

json_t *player_describe(const ClientTable *clients, const Client *client);
