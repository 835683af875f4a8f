// The commands that are about one player, or one range of addresses.
#pragma once

#include "admin/request.h"

typedef enum { MEANS_NOBODY, MEANS_ONE, MEANS_SEVERAL } Meanings;

// Of the request's `who`. Unless it has one, the request's error says so.
Meanings moderation_find_target(Request *request, SanctionTarget *target);

bool command_ban(Request *request);
bool command_unban(Request *request);
bool command_mute(Request *request);
bool command_unmute(Request *request);
bool command_export(Request *request);
bool command_erase(Request *request);
