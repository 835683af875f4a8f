// Reports, and what moderators do about them. The caller has checked the player's rights.
#pragma once

#include "clients/chat_command.h"

bool command_report(ChatCommand *command);
bool command_list_reports(ChatCommand *command);

// A host's kick keeps the player out of the room. A moderator's is from the server, and they can
// come back.
bool command_kick_player(ChatCommand *command);
bool command_mute_player(ChatCommand *command);
bool command_ban_player(ChatCommand *command);
bool command_unmute_player(ChatCommand *command);
bool command_unban_player(ChatCommand *command);

// For what the database has answered to those commands, if the request is one of theirs.
void moderator_commands_take_reply(ClientTable *clients, Client *client, const StoreRequest *done);
