// This is one command from the operator. A function that carries one out answers its ticket, now or
// later, or else returns false with the error.
#pragma once

#include "admin/admin_server.h"
#include "server/server.h"
#include "system/json_line.h"

typedef struct {
    AdminServer *admin;
    Server *server;
    const char *backup_folder;
    int ticket;
    json_t *fields;
    // This is for the commands that the daemon carries out itself.
    void *context;
    Error error;
    // This is the key that the database has for `who` as a name, or NULL.
    const Key *named_key;
} Request;

// Call it first. A field of the wrong type would be read as missing, which for `seconds` is for
// ever.
bool request_check_types(Request *request);
// These check the fields "reason" and "text".
bool request_check_reason(Request *request);
bool request_check_message(Request *request);
// This leaves `room` as it is when the request names none.
bool request_find_room(Request *request, Room **room);
// The query's `reply` answers the ticket, and gets the AdminServer as its context. It returns true.
bool request_ask_store(const Request *request, StoreRequest query);
void request_answer_with_json(const StoreRequest *done, JsonResult result);

// These return "" and 0 where the field is missing.
static inline const char *request_text(const Request *request, const char *field) {
    return json_field_text(request->fields, field);
}

static inline int request_number(const Request *request, const char *field) {
    return json_field_int(request->fields, field);
}

// This takes over the result, and returns true.
static inline bool request_answer(const Request *request, json_t *result) {
    admin_server_answer(request->admin, request->ticket, result);
    return true;
}

static inline json_t *result_saying(const char *sentence) {
    return json_pack("{ss}", "message", sentence);
}
