// A client's way in and out: what each message from it means in each state.
#pragma once

#include "server/server.h"

void clients_handle_event(Server *server, const PeerEvent *event, Nanos now);

void clients_drop_stalled(Server *server, Nanos now);
// Sends the client, if there is one, what it is owed. Returns when to call again.
Nanos clients_serve(Server *server, int peer, Nanos now);

// Tells the client why, and closes its connection.
void clients_disconnect(Server *server, int peer, const Disconnect *disconnect, Nanos now);

static inline Sender client_sender(Server *server, int peer) {
    return (Sender){server->transport, peer, &server->scratch};
}
