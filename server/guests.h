// A guest's way in and out: what each message from it means in each state.
#pragma once

#include "server/server.h"

void guests_handle_event(Server *server, const PeerEvent *event, Nanos now);

void guests_drop_stalled(Server *server, Nanos now);
// Sends the guest, if there is one, what it is owed. Returns when to call again.
Nanos guests_serve(Server *server, int peer, Nanos now);

// Tells the guest why, and closes its connection.
void guests_dismiss(Server *server, int peer, const Farewell *farewell, Nanos now);

static inline Outlet guest_outlet(Server *server, int peer) {
    return (Outlet){server->transport, peer, &server->scratch};
}
