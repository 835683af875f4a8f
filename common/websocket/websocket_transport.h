// This is a client's transport on a WebSocket.
#pragma once

#include "net/transport.h"
#include "websocket/client_socket.h"

// The first borrows the target. The second looks one up, which can take seconds, and is NULL on
// failure.
Transport *websocket_transport_to(const WebTarget *target);
Transport *websocket_transport_dial(const ServerLink *link, Error *error);

// The caller may wait on this socket. It is another for each try at connecting, and -1 between
// them.
int websocket_transport_socket(const Transport *transport);
// The counts run from when the transport was made, and leave out TLS.
void websocket_transport_count_bytes(const Transport *transport, int64_t *received, int64_t *sent);

// This takes the server's answer off the front of `bytes` once it is whole. It returns
// SOCKET_FAILED, with a sentence for the player, if it is no WebSocket. The sentence is empty if
// another try may work.
SocketState websocket_read_answer(Bytes *bytes, const char *accept_key, Error *refusal);
