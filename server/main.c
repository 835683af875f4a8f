
#include "net/secure_transport.h"
#include "net/udp_transport.h"
#include "server/arguments.h"
#include "server/map_watch.h"
#include "system/log.h"
#include "system/log_queue.h"

#include <signal.h>
#include <stdlib.h>

#define FAREWELL_TIME (250 * MILLISECOND)

// What the state directory holds.
typedef struct {
    KeyPair keys;
    Registry registry;
    Store *store;
} State;

static bool open_state(const Arguments *given, State *state, Error *error) {
    const char *directory = given->state_directory.text;
    Path replays = path_of("%s/replays", directory);
    if (!directory_create(given->record ? replays.text : directory, error) ||
        (!given->settings.solo && !directory_claim(directory, error)) ||
        !key_pair_load(path_of("%s/server.key", directory).text, &state->keys, error)) {
        return false;
    }
    sqlite3 *database = database_open(path_of("%s/snakefold.db", directory).text, error);
    if (!database || !registry_load(&state->registry, database, error)) {
        registry_free(&state->registry);
        sqlite3_close(database);
        return false;
    }
    state->store = store_start(database, given->record ? replays.text : NULL);
    return true;
}

static void run_until_stopped(Server *server, const Arguments *given) {
    MapWatch watch = {0};
    if (given->settings.solo && given->map) {
        map_watch_start(&watch, server, &given->maps, given->map);
    }
    while (clock_sleep_until(server_update(server, clock_now()))) {
        map_watch_poll(&watch, server, clock_now());
    }
    log_line("stopping");
    server_say_farewell(server);
    for (Nanos end = clock_now() + FAREWELL_TIME; clock_now() < end;) {
        for (PeerEvent late; server->transport->poll(server->transport, clock_now(), &late);) {
        }
        clock_sleep_until(clock_now() + 10 * MILLISECOND);
    }
}

static bool serve(const Arguments *given, Library *library, Error *error) {
    const ServerSettings *settings = &given->settings;
    Address address;
    if (!address_resolve(given->bind, given->port, &address, error)) {
        return false;
    }
    int peers = min_int(settings->max_players + MOST_SPARE_PEERS, UDP_MOST_PEERS);
    Transport *udp = udp_transport_listen(&address, peers, settings->per_address, error);
    if (!udp) {
        return false;
    }
    State state = {0};
    if (!open_state(given, &state, error)) {
        udp->destroy(udp);
        return false;
    }
    Transport *transport = secure_transport_for_server(udp, &state.keys);
    Server *server = server_create(settings, library, transport, state.store, state.registry);
    *library = (Library){0};
    udp_transport_publish(udp, &server->status);
    log_line("this server's key is %s", key_text(&state.keys.public).text);
    log_line("listening on %s", address_text(address).text);
    run_until_stopped(server, given);
    udp_transport_publish(udp, NULL);
    server_destroy(server);
    transport->destroy(transport);
    return store_stop(state.store) ||
           FAIL(error, "some results are in this log and not in the database");
}

static bool run(Arguments *given, Error *error) {
    if (given->password_file && !password_read(given->password_file, given->settings.password,
                                               sizeof given->settings.password, error)) {
        return false;
    }
    Library library = {0};
    bool good = library_load(&library, &given->maps, error) && serve(given, &library, error);
    library_free(&library);
    return good;
}

int main(int argc, char **argv) {
    clock_hold_stop_signals();
    // A log that nobody reads any more must not end the games.
    signal(SIGPIPE, SIG_IGN);
    // Nor must a limit on the size of files, which then acts as a full disk.
    signal(SIGXFSZ, SIG_IGN);
    Error error;
    if (!keys_start(&error)) {
        log_line("snakefold-server: %s", error.text);
        return EXIT_FAILURE;
    }
    Arguments given = arguments_read(argc, argv);
    LogQueue *log = log_queue_start();
    bool good = run(&given, &error);
    if (!good) {
        log_line("snakefold-server: %s", error.text);
    }
    log_queue_stop(log);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
