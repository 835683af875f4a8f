#include "admin/reports.h"

bool command_arenas(Request *request) {
    json_t *list = json_array();
    for (int i = 0; i < request->server->rooms.count; i++) {
        const Room *room = request->server->rooms.items[i];
        const Arena *arena = room->arena;
        const Match *match = &arena->referee.match;
        int left = (int)(match->phase_ends - match->world.tick) / match_ticks_per_second(match);
        json_array_append_new(
            list,
            json_pack("{si ss ss ss si si si sb so ss? ss?}", "arena", arena->number, "mode",
                      MODE_NAMES[match->mode], "map", match->world.space->map.name, "surface",
                      TOPOLOGY_NAMES[match->world.fold.to], "players", arena->clients, "spectators",
                      room_spectators(room), "round", match->round, "playing", match->playing,
                      "seconds_left",
                      match_rules(match)->has_rounds ? json_integer(max_int(left, 0)) : json_null(),
                      "code", room->code[0] ? room->code : NULL, "room",
                      room->name[0] ? room->name : NULL));
    }
    return request_answer(request, list);
}

bool command_players(Request *request) {
    const Server *server = request->server;
    json_t *list = json_array();
    for (int peer = 0; peer < server->clients.capacity; peer++) {
        if (server->clients.items[peer].state == CLIENT_WELCOMED) {
            json_array_append_new(
                list, player_describe(&server->moderation, &server->clients.items[peer].member));
        }
    }
    return request_answer(request, list);
}

static void answer_sanctions(const StoreRequest *done) {
    request_answer_with_json(done, done->read_sanctions.result);
}

static bool list_sanctions(Request *request, SanctionKind kind) {
    return request_ask_store(request, (StoreRequest){.kind = READ_SANCTIONS,
                                                     .read_sanctions.kind = kind,
                                                     .reply = answer_sanctions});
}

bool command_bans(Request *request) {
    return list_sanctions(request, SANCTION_BAN);
}

bool command_mutes(Request *request) {
    return list_sanctions(request, SANCTION_MUTE);
}

static void answer_reports(const StoreRequest *done) {
    request_answer_with_json(done, done->read_reports.result);
}

bool command_reports(Request *request) {
    enum { USUAL_REPORTS = 20 };
    int limit = request_number(request, "limit");
    return request_ask_store(request,
                             (StoreRequest){.kind = READ_REPORTS,
                                            .read_reports.limit = limit ? limit : USUAL_REPORTS,
                                            .reply = answer_reports});
}
