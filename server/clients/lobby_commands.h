// What the people in a room with a lobby can do. The caller has checked their rights.
#pragma once

#include "clients/chat_command.h"

bool command_ready(ChatCommand *command);
bool command_start(ChatCommand *command);
bool command_lobby(ChatCommand *command);
bool command_set(ChatCommand *command);
bool command_host(ChatCommand *command);
