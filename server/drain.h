// Emptying a server without cutting any round short.
#pragma once

#include "server/server.h"

void drain_start(Server *server);
// Dismisses those whose round is over. Quests have no end, so they last as long as any round does.
void drain_send_away(Server *server, Nanos now);
