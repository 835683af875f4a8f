// A guest's way in and out: what each message from it means in each state.
#pragma once

#include "server/server.h"

void guests_handle_event(Server *server, const PeerEvent *event, Nanos now);

// Tells the guest why, and closes its connection.
void guests_dismiss(Server *server, int peer, FarewellReason reason, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

static inline Outlet guest_outlet(Server *server, int peer) {
    return (Outlet){server->transport, peer, &server->scratch};
}
