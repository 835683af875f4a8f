#include "udp/server_list.h"

#include "system/json_line.h"
#include "system/log.h"
#include "udp/discovery.h"

#include <stdio.h>

static void print_server(const FoundServer *server, bool json) {
    const ServerStatus *status = &server->status;
    int ping = (int)(server->round_trip / MILLISECOND);
    bool compatible = status->version == PROTOCOL_VERSION;
    if (json) {
        json_line_print(json_pack("{ss ss ss si si sb sb si}", "address",
                                  address_text(server->address).text, "name", status->name, "map",
                                  status->map, "players", status->players, "max_players",
                                  status->max_players, "password", status->needs_password,
                                  "compatible", compatible, "ping_ms", ping));
        return;
    }
    printf("%s  %s: %s, %d of %d players, %d ms%s%s\n", address_text(server->address).text,
           status->name, status->map, status->players, status->max_players, ping,
           status->needs_password ? ", needs a password" : "",
           compatible ? "" : ", needs another version of the game");
}

bool server_list_print_one(Address server, bool json, Error *error) {
    FoundServers found;
    if (!discovery_ask(server, &found, error)) {
        return false;
    }
    print_server(&found.servers[0], json);
    return true;
}

bool server_list_print_lan(int port, bool json, Error *error) {
    FoundServers found;
    if (!discovery_search_lan(port, &found, error)) {
        return false;
    }
    for (int i = 0; i < found.count; i++) {
        print_server(&found.servers[i], json);
    }
    if (found.count == 0) {
        log_line("No server on the local network answered on port %d.", port);
    }
    return true;
}
