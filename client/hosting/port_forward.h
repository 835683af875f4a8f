// Asking the router, by UPnP, to pass the game's port on to this computer.
#pragma once

#include "platform/storage.h"
#include "system/clock.h"
#include "system/text.h"

typedef enum { PORT_CLOSED, PORT_ASKING, PORT_OPEN, PORT_REFUSED } PortState;

// Starts as {0}, and stays at one address.
typedef struct {
    PortState state;
    // This is the router's address on the internet once the port is open, or the cause of a
    // refusal.
    Text answer;
    Nanos renew_at;
    // Set it before opening, to have the TCP port forwarded too.
    bool has_page;
    // A router can take seconds to answer.
    Storage jobs;
    // Only the jobs use these. The router describes itself at this URL, while it has the port open.
    char router[512];
    int mappings;
} PortForward;

void port_forward_open(PortForward *forward);
// Does nothing unless it was asked to open.
void port_forward_close(PortForward *forward);
// Takes in answers, and renews the lease. It never waits. Returns whether there is a new answer.
bool port_forward_poll(PortForward *forward, Nanos now);
// Closes it, and waits until that is done.
void port_forward_finish(PortForward *forward);
