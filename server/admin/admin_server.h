// These are the operator's connections. None of these calls waits.
#pragma once

#include "base/error.h"
#include "system/clock.h"

#include <jansson.h>

typedef struct AdminServer AdminServer;

// This borrows the request. Someone answers its ticket, which is never 0, now or later.
typedef void RequestHandler(void *context, int ticket, json_t *request);

AdminServer *admin_server_open(const char *state_directory, RequestHandler *handler, void *context,
                               Error *error);
// This takes NULL too.
void admin_server_close(AdminServer *admin);

// The descriptor is readable when there is work.
int admin_server_descriptor(const AdminServer *admin);
// Also call it about once a second, to drop callers who have waited too long.
void admin_server_serve(AdminServer *admin, Nanos now);

// The result is borrowed until the ticket is answered. It is NULL if the caller has gone.
json_t *admin_server_request(AdminServer *admin, int ticket);

// The first takes over the result. They do nothing if the caller has gone.
void admin_server_answer(AdminServer *admin, int ticket, json_t *result);
void admin_server_answer_text(AdminServer *admin, int ticket, const char *json);
void admin_server_refuse(AdminServer *admin, int ticket, const char *cause);
