// Whether a connection may come in.
#pragma once

#include "server/server.h"

// Checks the client's hello, and tidies and claims its name. Returns false, with what to tell it.
bool admission_check(Server *server, Client *client, Disconnect *refusal);

// Returns false.
bool disconnect_set(Disconnect *disconnect, DisconnectReason reason, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
