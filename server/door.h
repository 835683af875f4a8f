// Whether a connection may come in.
#pragma once

#include "server/server.h"

// Checks the guest's hello, and tidies and claims its name. Returns false, with what to tell it.
bool door_admits(Server *server, Guest *guest, Farewell *refusal);

// Returns false.
bool farewell_set(Farewell *farewell, FarewellReason reason, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
