#include "admin/request.h"

bool request_find_arena(Request *request, const Arena **arena) {
    int number = request_number(request, "arena");
    for (int i = 0; i < request->server->arenas.count; i++) {
        *arena = request->server->arenas.items[i]->number == number
                     ? request->server->arenas.items[i]
                     : *arena;
    }
    return !number || *arena || FAIL(&request->error, "no arena has the number %d", number);
}

bool request_ask_store(const Request *request, StoreRequest query) {
    query.context = request->admin;
    query.ticket = request->ticket;
    store_add(request->server->store, &query);
    return true;
}

void request_answer_with_json(const StoreRequest *done) {
    json_t *result = done->json ? json_loads(done->json, 0, NULL) : NULL;
    if (result) {
        admin_server_answer(done->context, done->ticket, result);
    } else {
        admin_server_refuse(done->context, done->ticket,
                            "the database could not be read; the server's log has the cause");
    }
}
