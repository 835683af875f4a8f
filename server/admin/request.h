// One command from the operator, and the functions that carry commands out.
#pragma once

#include "daemon/daemon.h"

typedef struct {
    Daemon *daemon;
    Server *server;
    int ticket;
    json_t *fields;
    Error error;
} Request;

// Each answers the ticket, now or later, or else returns false with the error.
bool command_status(Request *request);
bool command_arenas(Request *request);
bool command_players(Request *request);
bool command_bans(Request *request);
bool command_mutes(Request *request);

bool command_kick(Request *request);
bool command_ban(Request *request);
bool command_unban(Request *request);
bool command_mute(Request *request);
bool command_unmute(Request *request);
bool command_export(Request *request);
bool command_erase(Request *request);

// "" and 0 where the field is missing.
static inline const char *request_text(const Request *request, const char *field) {
    const char *text = json_string_value(json_object_get(request->fields, field));
    return text ? text : "";
}

static inline int request_number(const Request *request, const char *field) {
    json_int_t number = json_integer_value(json_object_get(request->fields, field));
    return number < 0 || number > INT32_MAX ? INT32_MAX : (int)number;
}

// Takes over the result, and returns true.
static inline bool request_answer(const Request *request, json_t *result) {
    admin_server_answer(request->daemon->admin_server, request->ticket, result);
    return true;
}

static inline json_t *result_saying(const char *sentence) {
    return json_pack("{ss}", "message", sentence);
}
