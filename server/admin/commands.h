// The operator's commands that need only the server.
#pragma once

#include "admin/request.h"

bool commands_run(Request *request);
