// Votes to remove a player or choose the next map. The caller has checked the voter's rights.
#pragma once

#include "clients/chat_command.h"

bool command_vote(ChatCommand *command);
bool command_yes(ChatCommand *command);
bool command_no(ChatCommand *command);

void votes_expire(ClientTable *clients, Nanos now);
