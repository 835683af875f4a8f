// The commands of chat, and who has the right to each. None is ever passed on as chat.
#pragma once

#include "clients/client_table.h"

// The text starts with a slash, after any blanks.
void chat_commands_run(ClientTable *clients, int peer, const char *text, Nanos now);
