// Commands that reach every server of a fleet. A server on its own is a fleet of one.
#pragma once

#include "admin/request.h"

bool command_servers(Request *request);
bool command_find(Request *request);
bool command_tell(Request *request);
bool command_kick(Request *request);
