#include "app/visit.h"

#include "net/udp_transport.h"

static bool load_identity(Visit *visit, Error *error) {
    if (!directory_create(path_for_user(USER_DATA, "").text, error) ||
        !key_pair_load(path_for_user(USER_DATA, "player.key").text, &visit->keys, error)) {
        return false;
    }
    // A name belongs to the first key that uses it, so no two players can share a default.
    if (!visit->hello.name[0]) {
        Reader bits = reader_of(&visit->keys.public, sizeof(Key));
        snprintf(visit->hello.name, sizeof visit->hello.name, "Snake %06d",
                 (int)(reader_fixed(&bits, 4) % 1000000));
    }
    return true;
}

static bool find_server(Visit *visit, const Arguments *given, Error *error) {
    if (!given->connect) {
        bool started = local_server_start(&visit->local_server, given->map, given->bots, error);
        visit->server = visit->local_server.address;
        return started;
    }
    if (!address_resolve(given->connect, DEFAULT_PORT, &visit->server, error)) {
        return false;
    }
    KnownServers *known = &visit->known_servers;
    known_servers_init(known, path_for_user(USER_DATA, "known-servers").text, given->connect,
                       visit->server.port);
    known->has_trusted = given->server_key && key_from_text(given->server_key, &known->trusted);
    return true;
}

bool visit_begin(Visit *visit, const Arguments *given, Error *error) {
    *visit = (Visit){.hello = given->hello, .map_cache = path_for_user(USER_CACHE, "maps")};
    bool good = load_identity(visit, error) &&
                (!given->password_file || password_read(given->password_file, visit->hello.password,
                                                        PASSWORD_CAPACITY, error)) &&
                (!given->record || own_replay_open(&visit->replay, given->record, error)) &&
                find_server(visit, given, error);
    if (!good) {
        visit_end(visit, error);
    }
    return good;
}

bool visit_end(Visit *visit, Error *error) {
    if (visit_is_solo(visit)) {
        local_server_stop(&visit->local_server);
    }
    return own_replay_close(&visit->replay, error);
}

Transport *visit_dial(Visit *visit, Error *error) {
    Transport *udp = udp_transport_dial(visit->server, error);
    KeyCheck check =
        visit_is_solo(visit) ? (KeyCheck){0} : known_servers_check(&visit->known_servers);
    return udp ? secure_transport_for_client(udp, &visit->keys, check) : NULL;
}
