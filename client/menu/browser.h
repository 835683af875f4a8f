// The list of servers: favourites, recent ones and those on the local network, asked in the
// background how they are.
#pragma once

#include "app/preferences.h"
#include "net/discovery.h"
#include "system/task.h"

enum { MOST_LISTINGS = 2 * SERVERS_KEPT + DISCOVERY_MOST_SERVERS };

typedef struct {
    ServerText server;
    // "Favourite", "Recent" or "LAN".
    const char *origin;
    // NULL once it has answered, or has been given up.
    Task *query;
    bool answered;
    FoundServer found;
} Listing;

// Starts as {0}.
typedef struct {
    Listing listings[MOST_LISTINGS];
    int count;
    Task *search;
} Browser;

void browser_refresh(Browser *browser, const Preferences *preferences, int lan_port);
// Returns whether any answer is still awaited.
bool browser_update(Browser *browser);
void browser_free(Browser *browser);
