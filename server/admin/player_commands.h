// These are the operator's commands that are about one player, or one range of addresses.
#pragma once

#include "admin/request.h"

bool command_ban(Request *request);
bool command_unban(Request *request);
bool command_mute(Request *request);
bool command_unmute(Request *request);
bool command_export(Request *request);
bool command_erase(Request *request);

// These reach every server of a fleet. A server on its own is a fleet of one.
bool command_find(Request *request);
bool command_tell(Request *request);
bool command_kick(Request *request);
