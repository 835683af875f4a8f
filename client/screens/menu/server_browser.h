// The list of servers: favourites, recent ones and those on the local network, asked in the
// background how they are.
#pragma once

#include "player_data/preferences.h"
#include "system/task.h"
#include "udp/discovery.h"

enum { MOST_SERVERS_LISTED = 2 * SERVERS_KEPT + DISCOVERY_MOST_SERVERS };

typedef struct {
    ServerText server;
    // It is "Favourite", "Recent" or "LAN", and is yet to be translated.
    const char *origin;
    // NULL once it has answered, or has been given up.
    Task *query;
    bool answered;
    FoundServer found;
} Listing;

// Starts as {0}.
typedef struct {
    Listing listings[MOST_SERVERS_LISTED];
    int count;
    Task *search;
} ServerBrowser;

void server_browser_refresh(ServerBrowser *browser, const Preferences *preferences, int lan_port);
// Returns whether any answer is still awaited.
bool server_browser_update(ServerBrowser *browser);
void server_browser_free(ServerBrowser *browser);
