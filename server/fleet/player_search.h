// Finding, telling or kicking players, on whichever server of the fleet they are.
#pragma once

#include "fleet/fleet.h"
#include "moderation/moderation.h"

typedef enum { SEARCH_FIND, SEARCH_TELL, SEARCH_KICK } SearchAction;

typedef struct {
    SearchAction action;
    // Whom it is for: those with the name, or if that is empty, those whom the target covers.
    char name[NAME_CAPACITY];
    SanctionTarget target;
    // What they are told, or why they are kicked.
    char text[CHAT_CAPACITY];
} SearchOrder;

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

typedef struct {
    // Both are borrowed.
    Fleet *fleet;
    Moderation *moderation;
    PlayerSearch items[MOST_SEARCHES];
} PlayerSearches;

// The caller fills in the first three fields of `search`.
void player_search_start(PlayerSearches *searches, PlayerSearch search, const SearchOrder *order,
                         Nanos now);
// For an event of the fleet, which may be about something else.
void player_search_take_event(PlayerSearches *searches, uint32_t sender, const json_t *body,
                              Nanos now);
void player_search_expire(PlayerSearches *searches, Nanos now);

// As the operator sees them.
json_t *player_describe(const Moderation *moderation, const Member *member);
