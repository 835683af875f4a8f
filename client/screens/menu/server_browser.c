#include "menu/server_browser.h"

#include "system/translate.h"

typedef struct {
    // Empty to search the local network on `port`.
    ServerText server;
    int port;
    FoundServers found;
} Query;

static void ask(void *data) {
    Query *query = data;
    Address address;
    Error error;
    if (!query->server.text[0]) {
        discovery_search_lan(query->port, &query->found, &error);
    } else if (discovery_locate(query->server.text, DEFAULT_PORT, &address, &error)) {
        discovery_ask(address, &query->found, &error);
    }
}

// Returns NULL if it is listed already.
static Listing *add(ServerBrowser *browser, const char *server, const char *origin) {
    for (int i = 0; i < browser->count; i++) {
        if (SDL_strcasecmp(browser->listings[i].server.text, server) == 0) {
            return NULL;
        }
    }
    Listing *listing = &browser->listings[browser->count++];
    *listing = (Listing){.origin = origin};
    SDL_strlcpy(listing->server.text, server, sizeof listing->server.text);
    return listing;
}

static void add_kept_servers(ServerBrowser *browser, const ServerText *servers,
                             const char *origin) {
    for (const ServerText *server = servers; server < servers + SERVERS_KEPT; server++) {
        if (!server->text[0]) {
            continue;
        }
        Listing *listing = add(browser, server->text, origin);
        if (listing) {
            listing->query = task_start(ask, NULL, &(Query){.server = *server}, sizeof(Query));
        }
    }
}

void server_browser_refresh(ServerBrowser *browser, const Preferences *preferences, int lan_port) {
    server_browser_free(browser);
    add_kept_servers(browser, preferences->favourites, N_("Favourite"));
    add_kept_servers(browser, preferences->recent, NC_("server", "Recent"));
    browser->search = task_start(ask, NULL, &(Query){.port = lan_port}, sizeof(Query));
}

static void add_lan_server(ServerBrowser *browser, const FoundServer *found) {
    for (const Listing *known = browser->listings; known < browser->listings + browser->count;
         known++) {
        if (known->answered && known->found.status.instance == found->status.instance) {
            return;
        }
    }
    Listing *listing = add(browser, address_text(found->address).text, N_("LAN"));
    if (listing) {
        listing->answered = true;
        listing->found = *found;
    }
}

bool server_browser_update(ServerBrowser *browser) {
    bool waiting = false;
    for (Listing *listing = browser->listings; listing < browser->listings + browser->count;
         listing++) {
        const Query *query = task_result(listing->query);
        if (query) {
            listing->answered = query->found.count > 0;
            listing->found = query->found.servers[0];
            task_release(listing->query);
            listing->query = NULL;
        }
        if (listing->query) {
            waiting = true;
        }
    }
    const Query *search = task_result(browser->search);
    if (search) {
        for (int i = 0; i < search->found.count; i++) {
            add_lan_server(browser, &search->found.servers[i]);
        }
        task_release(browser->search);
        browser->search = NULL;
    }
    return waiting || browser->search;
}

void server_browser_free(ServerBrowser *browser) {
    for (int i = 0; i < browser->count; i++) {
        task_release(browser->listings[i].query);
    }
    task_release(browser->search);
    browser->search = NULL;
    browser->count = 0;
}
