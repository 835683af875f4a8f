#include "admin/fleet_commands.h"

#include "admin/moderation.h"
#include "system/name.h"

#include <string.h>

bool command_servers(Request *request) {
    const Fleet *fleet = &request->server->fleet;
    if (fleet->id && !fleet->is_current) {
        return FAIL(&request->error, "the database does not answer, so the others are not known");
    }
    FleetServer own;
    fleet_describe_own(fleet, &own);
    json_t *list = json_pack("[o]", fleet_server_to_json(&own, false));
    for (int i = 0; i < fleet->other_count; i++) {
        json_array_append_new(list, fleet_server_to_json(&fleet->others[i], false));
    }
    return request_answer(request, list);
}

static bool search(Request *request, SearchDone *done, SearchAction action, const char *text) {
    Server *server = request->server;
    SearchOrder order = {.action = action};
    text_copy_printable(order.text, sizeof order.text, text);
    Meanings meanings = moderation_find_target(request, &order.target);
    if (meanings == MEANS_SEVERAL) {
        return false;
    }
    // A bot on another server owns no name, and is known only there.
    if (meanings == MEANS_NOBODY) {
        if (!server->fleet.id ||
            !name_tidy(request_text(request, "who"), order.name, sizeof order.name, &(Error){0})) {
            return false;
        }
    }
    PlayerSearch search = {.ticket = request->ticket, .done = done, .context = request->admin};
    player_search_start(&server->searches, search, &order, clock_now());
    return true;
}

// Returns whether there is anyone to answer with.
static bool check_found(AdminServer *admin, int ticket, const json_t *players, int unanswered) {
    const char *who = json_field_text(admin_server_request(admin, ticket), "who");
    if (json_array_size(players) == 0) {
        admin_server_refuse(
            admin, ticket,
            unanswered ? path_of("'%.100s' was not found, but %d of the servers did not answer",
                                 who, unanswered)
                             .text
                       : path_of("'%.100s' is not connected", who).text);
    }
    return json_array_size(players) > 0;
}

static void answer_find(void *admin, int ticket, json_t *players, int unanswered) {
    if (check_found(admin, ticket, players, unanswered)) {
        admin_server_answer(admin, ticket, json_incref(players));
    }
}

static void answer_count(void *admin, int ticket, json_t *players, int unanswered) {
    bool kicks =
        strcmp(json_field_text(admin_server_request(admin, ticket), "command"), "kick") == 0;
    int count = (int)json_array_size(players);
    if (check_found(admin, ticket, players, unanswered)) {
        admin_server_answer(admin, ticket,
                            json_pack("{ss si s[s*]}", "message",
                                      path_of(kicks ? "Kicked %d." : "Told %d.", count).text,
                                      kicks ? "kicked" : "told", count, "warnings",
                                      unanswered ? "some servers did not answer" : NULL));
    }
}

bool command_find(Request *request) {
    return search(request, answer_find, SEARCH_FIND, "");
}

bool command_tell(Request *request) {
    return request_check_line(request, "text") &&
           search(request, answer_count, SEARCH_TELL, request_text(request, "text"));
}

bool command_kick(Request *request) {
    return request_check_line(request, "reason") &&
           search(request, answer_count, SEARCH_KICK, request_text(request, "reason"));
}
