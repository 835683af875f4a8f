#include "app_support/remote_server.h"

#include "app_support/home.h"
#include "net/joined_transport.h"
#include "net/memory_transport.h"
#include "net/secure_transport.h"
#include "server/update.h"
#include "udp/udp_listener.h"

static void *serve(void *data) {
    RemoteServer *remote = data;
    while (!remote->stopping) {
        clock_sleep_roughly_until(server_update(remote->server, clock_now()));
    }
    return NULL;
}

void remote_server_start(RemoteServer *remote, ServerSettings settings) {
    Error error;
    MapCatalog catalog = {0};
    MapLists lists = map_lists_defaults();
    assert_true(map_catalog_load(&catalog, &lists, &(int){0}, &error));
    assert_true(server_state_open(&remote->state, home_path("").text, NULL, &error));
    assert_true(address_resolve("127.0.0.1", 0, &remote->address, &error));
    Transport *udp = udp_listener_open(&remote->address, 4, settings.per_address, &error);
    Transport *host = NULL;
    Transport *host_client = NULL;
    memory_transport_pair(&remote->state.keys.public, &host, &host_client);
    host_client->destroy(host_client);
    remote->transport =
        joined_transport(host, secure_transport_for_server(udp, &remote->state.keys));
    remote->server = server_create(&settings, &catalog, remote->transport, &remote->state);
    pthread_create(&remote->thread, NULL, serve, remote);
}

void remote_server_stop(RemoteServer *remote) {
    remote->stopping = true;
    pthread_join(remote->thread, NULL);
    server_destroy(remote->server);
    remote->transport->destroy(remote->transport);
    assert_true(server_state_close(&remote->state, &(Error){0}));
}
