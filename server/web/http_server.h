// HTTP and TLS run on a thread of their own, so that they cost the games nothing. Each connection
// that becomes a WebSocket is handed over.
#pragma once

#include "system/clock.h"
#include "web/web_settings.h"

// These limit the connections that are not WebSockets.
enum { MOST_HTTP_CONNECTIONS = 1024, MOST_HTTP_CONNECTIONS_PER_ADDRESS = 64 };

typedef struct {
    int socket;
    Host address;
    // These came with the request. The upgrade owns them.
    Bytes first_bytes;
    struct MHD_UpgradeResponseHandle *handle;
} Upgrade;

typedef struct HttpServer HttpServer;

// With an address of all zeros it listens on every one, of IPv4 and IPv6. A port of 0 becomes the
// one that was picked. It returns NULL on failure.
HttpServer *http_server_open(Host address, int *port, const WebSettings *settings,
                             int most_websockets, Error *error);
// Every upgrade that was taken has been closed.
void http_server_close(HttpServer *server);
// Connections that are open keep the certificate that they have.
void http_server_configure(HttpServer *server, const WebSettings *settings);

// The descriptor is readable while an upgrade is waiting to be taken.
int http_server_descriptor(const HttpServer *server);
bool http_server_take_upgrade(HttpServer *server, Upgrade *upgrade);
void upgrade_close(Upgrade *upgrade);
// This ends the connections that have had their time, however they trickle.
void http_server_expire(HttpServer *server, Nanos now);
