// The operator's commands. The context of both functions is the Daemon.
#pragma once

#include "store/store_request.h"

#include <jansson.h>

void commands_run(void *context, int ticket, json_t *fields);
// For commands that had to wait for the database.
void commands_answer_store_reply(void *context, const StoreRequest *task);
