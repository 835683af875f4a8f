// Passing what a client says to everyone in its arena.
#pragma once

#include "clients/client_table.h"

void chat_say(ClientTable *clients, int peer, const char *text, Nanos now);
// A line from the server itself.
void chat_tell(ClientTable *clients, int peer, const char *text);

// Tells everyone in the arena, or on the server if that is NULL.
void chat_announce(ClientTable *clients, const Arena *arena, const char *text);
