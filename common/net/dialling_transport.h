// A client's transport that can be pointed at another address.
#pragma once

#include "net/transport.h"

// An empty address is the first one. NULL on failure.
typedef Transport *Dial(void *context, const char *address);

// Takes over `first`. Others are dialled by the thread that polls.
Transport *dialling_transport(Transport *first, Dial *dial, void *context);
// For the next connection. Any thread may call it.
void dialling_transport_aim(Transport *transport, const char *address);
