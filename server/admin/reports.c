// The commands that only tell how things stand.
#include "admin/request.h"

#include "net/udp_transport.h"
#include "system/options.h"

#include <time.h>

bool command_status(Request *request) {
    const Daemon *daemon = request->daemon;
    const Server *server = request->server;
    const Counters *counters = &server->counters;
    Traffic traffic = udp_transport_traffic(daemon->udp);
    json_t *status =
        json_pack("{ss ss ss ss ss sI si si si sb}", "name", server->status.name, "version",
                  program_version(), "address", address_text(daemon->address).text, "key",
                  key_text(&daemon->keys.public).text, "map", server->status.map, "uptime_seconds",
                  (json_int_t)((clock_now() - daemon->started) / SECOND), "players",
                  server->status.players, "max_players", server->status.max_players, "arenas",
                  server->arena_count, "draining", server->draining);
    json_object_update_new(
        status, json_pack("{sI sI sI sI sI sI si si}", "ticks", (json_int_t)counters->ticks,
                          "late_ticks", (json_int_t)counters->late_ticks, "skipped_ticks",
                          (json_int_t)counters->skipped_ticks, "longest_tick_ms",
                          (json_int_t)(daemon->tick_times.longest / MILLISECOND), "bytes_received",
                          (json_int_t)traffic.bytes_in, "bytes_sent", (json_int_t)traffic.bytes_out,
                          "store_queue", store_outstanding(server->store), "store_errors",
                          store_errors(server->store)));
    return request_answer(request, status);
}

bool command_arenas(Request *request) {
    json_t *list = json_array();
    for (int i = 0; i < request->server->arena_count; i++) {
        const Arena *arena = request->server->arenas[i];
        const Match *match = &arena->referee.match;
        int left = (int)(match->phase_ends - match->world.tick) / TICKS_PER_SECOND;
        json_array_append_new(
            list, json_pack("{si ss ss ss si si si sb so ss?}", "arena", arena->number, "mode",
                            MODE_NAMES[match->mode], "map", match->world.space->map.name, "surface",
                            TOPOLOGY_NAMES[match->world.fold.to], "players", arena->clients,
                            "spectators", arena->spectators, "round", match->round, "playing",
                            match->playing, "seconds_left",
                            match_is_quest(match) ? json_null() : json_integer(max_int(left, 0)),
                            "code", arena->code[0] ? arena->code : NULL));
    }
    return request_answer(request, list);
}

static json_t *describe_client(const Server *server, const Client *client) {
    const Arena *arena = client->arena;
    bool seated = arena && client->seat != SNAKE_NONE;
    const char *role =
        client->hello.spectator ? "spectator" : (client->hello.bot ? "bot" : "player");
    return json_pack(
        "{ss ss so so sb ss ss}", "name", client->hello.name, "role", role, "arena",
        arena ? json_integer(arena->number) : json_null(), "score",
        seated ? json_integer(arena->referee.match.players[client->seat].tally.score) : json_null(),
        "muted",
        sanctions_find(&server->owners.sanctions[SANCTION_MUTE], &client->key, client->address) !=
            NULL,
        "address", address_host_text(client->address).text, "key", key_text(&client->key).text);
}

bool command_players(Request *request) {
    const Server *server = request->server;
    json_t *list = json_array();
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        if (server->clients[peer].state == CLIENT_WELCOMED) {
            json_array_append_new(list, describe_client(server, &server->clients[peer]));
        }
    }
    return request_answer(request, list);
}

static bool list_sanctions(Request *request, SanctionKind kind) {
    const Sanctions *sanctions = &request->server->owners.sanctions[kind];
    json_t *list = json_array();
    for (int i = 0; i < sanctions->count; i++) {
        const Sanction *sanction = &sanctions->items[i];
        char expires[32];
        struct tm utc;
        strftime(expires, sizeof expires, "%Y-%m-%dT%H:%M:%SZ",
                 gmtime_r(&(time_t){sanction->expires_unix}, &utc));
        if (sanction_is_in_force(sanction)) {
            json_array_append_new(list, json_pack("{ss ss? ss}", "who",
                                                  target_text(&sanction->target).text, "expires_at",
                                                  sanction->expires_unix ? expires : NULL, "reason",
                                                  sanction->reason));
        }
    }
    return request_answer(request, list);
}

bool command_bans(Request *request) {
    return list_sanctions(request, SANCTION_BAN);
}

bool command_mutes(Request *request) {
    return list_sanctions(request, SANCTION_MUTE);
}
