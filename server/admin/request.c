#include "admin/request.h"

#include "base/alloc.h"
#include "system/text.h"

#include <string.h>

bool request_check_types(Request *request) {
    static const char *const TEXTS[] = {"who", "reason", "text", "map", "mode", "by", "date"};
    static const char *const NUMBERS[] = {"seconds", "arena", "limit"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        const json_t *value = json_object_get(request->fields, TEXTS[i]);
        if (value && !json_is_null(value) && !json_is_string(value)) {
            return FAIL(&request->error, "'%s' must be a string", TEXTS[i]);
        }
    }
    for (int i = 0; i < COUNT_OF(NUMBERS); i++) {
        const json_t *value = json_object_get(request->fields, NUMBERS[i]);
        double number = json_number_value(value);
        bool whole =
            json_is_number(value) && number >= 0 && (number > INT32_MAX || number == (int)number);
        if (value && !json_is_null(value) && !whole) {
            return FAIL(&request->error, "'%s' must be a whole number, 0 or more", NUMBERS[i]);
        }
    }
    return true;
}

bool request_check_reason(Request *request) {
    const char *reason = request_text(request, "reason");
    if (strlen(reason) >= REASON_CAPACITY || !text_is_printable(reason)) {
        return FAIL(&request->error, "a reason is one line of at most %d bytes of printable text",
                    REASON_CAPACITY - 1);
    }
    return true;
}

bool request_check_message(Request *request) {
    const char *text = request_text(request, "text");
    if (!text[0] || strlen(text) >= CHAT_CAPACITY || !text_is_printable(text)) {
        return FAIL(&request->error, "a message is one line of 1 to %d bytes of printable text",
                    CHAT_CAPACITY - 1);
    }
    return true;
}

bool request_find_room(Request *request, Room **room) {
    const RoomManager *rooms = &request->server->rooms;
    int number = request_number(request, "arena");
    if (!number) {
        return true;
    }
    for (int i = 0; i < rooms->count; i++) {
        if (rooms->items[i]->arena->number == number) {
            *room = rooms->items[i];
            return true;
        }
    }
    return FAIL(&request->error, "no arena has the number %d", number);
}

bool request_ask_store(const Request *request, StoreRequest query) {
    query.context = request->admin;
    query.ticket = request->ticket;
    store_add(request->server->store, &query);
    return true;
}

void request_answer_with_json(const StoreRequest *done, JsonResult result) {
    if (result.json) {
        admin_server_answer_text(done->context, done->ticket, result.json);
    } else {
        admin_server_refuse(done->context, done->ticket,
                            "the database could not be read; the server's log has the cause");
    }
}
