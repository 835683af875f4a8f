// This is a client's TCP connection, with TLS if the link asks for it. Nothing here waits, but
// looking up.
#pragma once

#include "base/bytes.h"
#include "net/server_link.h"

#include <gnutls/gnutls.h>
#include <netdb.h>

typedef enum { SOCKET_WAITING, SOCKET_READY, SOCKET_FAILED, SOCKET_UNTRUSTED } SocketState;

// This is what any number of connections to one server share.
typedef struct {
    ServerLink link;
    struct addrinfo *addresses;
    gnutls_certificate_credentials_t trust;
} WebTarget;

// It can take seconds. The caller frees the target either way.
bool web_target_find(WebTarget *target, const ServerLink *link, Error *error);
void web_target_free(WebTarget *target);

// This starts as {-1}.
typedef struct {
    int descriptor;
    const WebTarget *target;
    const struct addrinfo *address;
    int64_t give_up_at;
    bool is_connected;
    gnutls_session_t tls;
    // GnuTLS has taken the first this many bytes, and wants to be called again to finish them.
    size_t unfinished;
} ClientSocket;

void client_socket_connect(ClientSocket *socket, const WebTarget *target);
// Call it until the answer is not SOCKET_WAITING.
SocketState client_socket_advance(ClientSocket *socket);
// Both return false once the connection has ended. The first drops what it wrote from `bytes`.
bool client_socket_write(ClientSocket *socket, Bytes *bytes);
bool client_socket_read(ClientSocket *socket, Bytes *into);
void client_socket_close(ClientSocket *socket);
