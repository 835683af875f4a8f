#include "menu/server_browser.h"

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

// NULL if it is listed already.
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

void server_browser_refresh(ServerBrowser *browser, const Preferences *preferences, int lan_port) {
    server_browser_free(browser);
    for (int i = 0; i < 2 * SERVERS_KEPT; i++) {
        const ServerText *server =
            &(i < SERVERS_KEPT ? preferences->favourites : preferences->recent)[i % SERVERS_KEPT];
        Listing *listing =
            server->text[0] ? add(browser, server->text, i < SERVERS_KEPT ? "Favourite" : "Recent")
                            : NULL;
        if (listing) {
            listing->query = task_start(ask, NULL, &(Query){*server}, sizeof(Query));
        }
    }
    browser->search = task_start(ask, NULL, &(Query){.port = lan_port}, sizeof(Query));
}

static void add_lan_server(ServerBrowser *browser, const FoundServer *found) {
    for (const Listing *known = browser->listings; known < browser->listings + browser->count;
         known++) {
        if (known->answered && known->found.status.instance == found->status.instance) {
            return;
        }
    }
    Listing *listing = add(browser, address_text(found->address).text, "LAN");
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
        waiting |= listing->query != NULL;
    }
    const Query *search = task_result(browser->search);
    for (int i = 0; search && i < search->found.count; i++) {
        add_lan_server(browser, &search->found.servers[i]);
    }
    if (search) {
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
