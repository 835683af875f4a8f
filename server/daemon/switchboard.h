// The operator's connections. None of these calls waits.
#pragma once

#include "base/error.h"
#include "system/clock.h"

#include <jansson.h>

typedef struct Switchboard Switchboard;

// Borrows the request. Someone answers its ticket, which is never 0, now or later.
typedef void RequestHandler(void *context, int ticket, json_t *request);

Switchboard *switchboard_open(const char *state_directory, RequestHandler *handler, void *context,
                              Error *error);
// Takes NULL too.
void switchboard_close(Switchboard *board);

// Readable when there is work.
int switchboard_descriptor(const Switchboard *board);
// Also call it about once a second, to drop callers who have waited too long.
void switchboard_serve(Switchboard *board, Nanos now);

// Takes over the result. Both do nothing if the caller has gone.
void switchboard_answer(Switchboard *board, int ticket, json_t *result);
void switchboard_refuse(Switchboard *board, int ticket, const char *cause);
