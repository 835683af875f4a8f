// Emptying a server without cutting any round short.
#pragma once

#include "clients/client_table.h"

void drain_start(ClientTable *clients);
// Dismisses those whose round is over. Quests have no end, so they last as long as any round does.
void drain_send_away(ClientTable *clients, Nanos now);
