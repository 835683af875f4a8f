// Passing what a client says to everyone in its arena.
#pragma once

#include "server/server.h"

void chat_say(Server *server, int peer, const char *text, Nanos now);
// A line from the server itself.
void chat_tell(Server *server, int peer, const char *text);
