// The commands that only tell how things stand.
#pragma once

#include "admin/request.h"

bool command_arenas(Request *request);
bool command_players(Request *request);
bool command_bans(Request *request);
bool command_mutes(Request *request);
bool command_reports(Request *request);
