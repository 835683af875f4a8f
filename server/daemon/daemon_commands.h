// These are the operator's commands that need the daemon's sockets or files.
#pragma once

#include "admin/admin_server.h"

// Its context is the Daemon. Other commands go on to admin/commands.h.
RequestHandler daemon_commands_run;
