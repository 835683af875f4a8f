// This is a server's transport on WebSockets. The same port serves the page.
#pragma once

#include "net/transport.h"
#include "web/web_settings.h"

// The address and the port are as for http_server_open. It returns NULL on failure.
Transport *web_listener_open(Host address, int *port, const WebSettings *settings,
                             int peer_capacity, Error *error);
void web_listener_configure(Transport *transport, const WebSettings *settings);

// This counts them whether they have logged in or not.
int web_listener_connections(const Transport *transport);
// The descriptor is readable when there is something to poll for.
int web_listener_descriptor(const Transport *transport);
