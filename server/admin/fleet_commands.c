#include "admin/fleet_commands.h"

#include "admin/moderation.h"
#include "system/name.h"

#include <string.h>

bool command_servers(Request *request) {
    const Fleet *fleet = &request->server->clients.fleet;
    if (fleet->id && !fleet->is_current) {
        return FAIL(&request->error, "the database does not answer, so the others are not known");
    }
    json_t *servers = json_pack("[o]", fleet_sync_describe(&request->server->fleet_sync));
    json_array_extend(servers, fleet->servers);
    json_t *list = json_deep_copy(servers);
    json_decref(servers);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_object_del(json_array_get(list, i), "rooms");
        json_object_del(json_array_get(list, i), "opened");
    }
    return request_answer(request, list);
}

static bool search(Request *request, SearchDone *done, const char *sentence, bool kicks) {
    Server *server = request->server;
    SanctionTarget target;
    char name[NAME_CAPACITY] = "";
    Meanings meanings = moderation_find_target(request, &target);
    // A bot on another server owns no name, and is known only there.
    if (meanings == MEANS_SEVERAL ||
        (meanings == MEANS_NOBODY &&
         (!server->clients.fleet.id ||
          !name_tidy(request_text(request, "who"), name, sizeof name, &(Error){0})))) {
        return false;
    }
    player_search_start(&server->fleet_sync.searches, &server->clients,
                        (PlayerSearch){request->ticket, done, request->admin},
                        json_pack("{ss ss ss sb}", "target",
                                  name[0] ? "" : target_text(&target).text, "name", name,
                                  "sentence", sentence, "kicks", kicks),
                        clock_now());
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
    return search(request, answer_find, "", false);
}

bool command_tell(Request *request) {
    return request_check_line(request, "text") &&
           search(request, answer_count, request_text(request, "text"), false);
}

bool command_kick(Request *request) {
    const char *reason = request_text(request, "reason");
    return request_check_line(request, "reason") &&
           search(
               request, answer_count,
               path_of("The operator removed you from the game%s%s", reason[0] ? ": " : ".", reason)
                   .text,
               true);
}
