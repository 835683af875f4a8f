// This client's transport can be pointed at another address.
#pragma once

#include "net/transport.h"

// An empty address is the first one. It returns NULL on failure.
typedef Transport *Dial(void *context, const char *address);

// This takes over `first`. Others are dialled by the thread that polls.
Transport *dialling_transport(Transport *first, Dial *dial, void *context);
// The address is for the next connection. Any thread may call this.
void dialling_transport_aim(Transport *transport, const char *address);
// This is for a Dial. Once a server on the internet has answered, no address that a server names
// may lead into the player's own machine or network.
bool dialling_transport_must_be_public(const Transport *transport, const char *address);
