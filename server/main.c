#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "net/udp_transport.h"
#include "server/server.h"
#include "system/files.h"
#include "system/log.h"
#include "system/options.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    DEFAULT_ARENA_SIZE = 24,
    DEFAULT_BOTS = 8,
    // Connections beyond the players, so that a full server can still say that it is full.
    SPARE_PEERS = 64,
    UNSET = -1,
};
#define FAREWELL_TIME (250 * MILLISECOND)

typedef struct {
    const char *bind;
    int port;
    const char *state_directory;
    const char *map;
    ServerSettings settings;
} Arguments;

static Arguments read_arguments(int argc, char **argv) {
    Arguments given = {
        "0.0.0.0",
        DEFAULT_PORT,
        NULL,
        "shift",
        {.bots = UNSET, .arena_size = UNSET, .max_players = 256, .round_seconds = 180}};
    ServerSettings *settings = &given.settings;
    static const char *const MODES[] = {"arena", NULL};
    int mode = 0;
    int seed = UNSET;
    const Option options[] = {
        {"bind", "ADDR", "the address to listen on (default 0.0.0.0)", .text = &given.bind},
        {"port", "N", "the UDP port (default 8642; 0 picks one)", .number = &given.port,
         .high = UINT16_MAX},
        {"state-dir", "DIR", "where snakefold.db is (default ~/.local/share/snakefold/server)",
         .text = &given.state_directory},
        {"map", "NAME|FILE", "a stock arena or a map file (default shift)", .text = &given.map},
        {"mode", "arena", "the kind of game", .number = &mode, .choices = MODES},
        {"bots", "N", "fill each arena to N snakes (default 8)", .number = &settings->bots,
         .high = WORLD_MOST_SNAKES},
        {"arena-size", "N", "the most snakes in one arena (default 24)",
         .number = &settings->arena_size, .low = 1, .high = WORLD_MOST_SNAKES},
        {"max-players", "N", "the most players on the server (default 256)",
         .number = &settings->max_players, .low = 1, .high = UDP_MOST_PEERS - SPARE_PEERS},
        {"round-seconds", "N", "the length of a round (default 180)",
         .number = &settings->round_seconds, .low = 1, .high = 86400},
        {"seed", "N", "fix the random choices, for tests", .number = &seed, .high = INT32_MAX},
    };
    const CommandLine line = {"snakefold-server", "[OPTIONS]\n\nHosts Snakefold games.", options,
                              COUNT_OF(options)};
    options_parse(&line, argc, argv);
    if (settings->arena_size == UNSET) {
        settings->arena_size = max_int(DEFAULT_ARENA_SIZE, settings->bots);
    }
    if (settings->bots == UNSET) {
        settings->bots = min_int(DEFAULT_BOTS, settings->arena_size);
    }
    if (settings->bots > settings->arena_size) {
        options_refuse(&line, "--bots %d is more than --arena-size %d", settings->bots,
                       settings->arena_size);
    }
    settings->seed = seed == UNSET ? randombytes_random() : (uint64_t)seed;
    return given;
}

static Space *load_arena(const char *name, Error *error) {
    Map map;
    MapWarnings warnings = {0};
    if (!map_load(name, &map, &warnings, error)) {
        return NULL;
    }
    for (int i = 0; i < warnings.count; i++) {
        log_line("%s", warnings.warnings[i].text);
    }
    Space *space = space_create(&map);
    if (space->map.kind == MAP_ARENA && referee_can_use(space)) {
        return space;
    }
    error_format(error, "%s: %s", name,
                 space->map.kind == MAP_ARENA ? "there is no room for a snake to live two seconds"
                                              : "this map is a quest, not an arena");
    space_destroy(space);
    return NULL;
}

static sqlite3 *open_database(const char *directory, Error *error) {
    Path path = directory ? path_of("%s", directory) : path_for_user(USER_DATA, "server");
    return directory_create(path.text, error)
               ? database_open(path_of("%s/snakefold.db", path.text).text, error)
               : NULL;
}

static void run_until_stopped(Server *server) {
    while (clock_sleep_until(server_update(server, clock_now()))) {
    }
    log_line("stopping");
    server_say_farewell(server);
    for (Nanos end = clock_now() + FAREWELL_TIME; clock_now() < end;) {
        for (PeerEvent late; server->transport->poll(server->transport, clock_now(), &late);) {
        }
        clock_sleep_until(clock_now() + 10 * MILLISECOND);
    }
}

static bool serve(const Arguments *given, const Space *space, Error *error) {
    Address address;
    if (!address_resolve(given->bind, given->port, &address, error)) {
        return false;
    }
    Transport *transport =
        udp_transport_listen(&address, given->settings.max_players + SPARE_PEERS, error);
    if (!transport) {
        return false;
    }
    sqlite3 *database = open_database(given->state_directory, error);
    bool good = database != NULL;
    if (good) {
        Store *store = store_start(database);
        Server *server = server_create(&given->settings, space, transport, store);
        log_line("listening on %s", address_text(address).text);
        run_until_stopped(server);
        server_destroy(server);
        good = store_stop(store) ||
               FAIL(error, "some results are in this log and not in the database");
    }
    transport->destroy(transport);
    return good;
}

int main(int argc, char **argv) {
    clock_hold_stop_signals();
    if (sodium_init() < 0) {
        log_line("snakefold-server: libsodium cannot start");
        return EXIT_FAILURE;
    }
    Arguments given = read_arguments(argc, argv);
    Error error;
    Space *space = load_arena(given.map, &error);
    bool good = space && serve(&given, space, &error);
    if (!good) {
        log_line("snakefold-server: %s", error.text);
    }
    space_destroy(space);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
