#include "connection/network.h"

#include "base/alloc.h"
#include "net/fallback_transport.h"
#include "net/joined_transport.h"
#include "udp/discovery.h"
#include "udp/udp_listener.h"
#include "web/web_listener.h"
#include "websocket/websocket_transport.h"

#include <stdlib.h>

// Where UDP is blocked nobody can be asked for the page's port, so it is taken to be the same.
Transport *network_dial(const ServerLink *link, Error *error) {
    Transport *web = websocket_transport_dial(link, error);
    if (!web || link->is_url) {
        return web;
    }
    Address address;
    if (!discovery_locate_link(link, &address, error)) {
        return web;
    }
    Transport *udp = udp_transport_dial(address, error);
    return udp ? fallback_transport(udp, web) : web;
}

// This returns NULL if the page is not installed, or its port is taken.
static Transport *serve_page(const ServerSettings *settings, int peers) {
    WebSettings *page = alloc_zeroed(1, sizeof *page);
    page->root = web_default_root();
    page->limits = settings->per_address;
    Transport *web = NULL;
    if (web_root_has_page(page->root.text)) {
        web = web_listener_open((Host){{0}}, &(int){DEFAULT_PORT}, page, peers, &(Error){0});
    }
    free(page);
    return web;
}

bool network_listen(FriendsListener *listener, ServerSettings *settings, Error *error) {
    int peers = settings->max_players + LEAST_SPARE_PEERS;
    listener->udp =
        udp_listener_open(&(Address){.port = DEFAULT_PORT}, peers, settings->per_address, error);
    listener->transport = listener->udp;
    if (!listener->udp) {
        return false;
    }
    // The game is worth hosting even without the page.
    Transport *web = serve_page(settings, peers);
    if (web) {
        listener->transport = joined_transport(listener->udp, web);
        settings->page.port = DEFAULT_PORT;
    }
    return true;
}

void network_publish(const FriendsListener *listener, const ServerStatus *status) {
    udp_listener_publish(listener->udp, status);
}
