#include "daemon/daemon.h"

#include "net/joined_transport.h"
#include "net/secure_transport.h"
#include "net/server_link.h"
#include "udp/udp_listener.h"
#include "web/web_listener.h"

#include <stdio.h>

void daemon_place_page(Daemon *daemon) {
    Config *config = &daemon->config;
    const char *root = config->web_settings.root.text;
    config->settings.page.port = daemon->web && web_root_has_page(root) ? daemon->web_port : 0;
    if (daemon->web && !config->settings.page.port) {
        log_line("warning: %s has no index.html, so only the WebSocket is served; deploy/web.sh "
                 "builds the page, and the package snakefold-web has it",
                 root);
    }
}

static bool open_web(Daemon *daemon, int peers, Error *error) {
    const Config *config = &daemon->config;
    descriptors_raise_limit();
    daemon->web_port = config->web.port;
    daemon->web = web_listener_open(config->web_address, &daemon->web_port, &config->web_settings,
                                    peers, error);
    if (!daemon->web) {
        return false;
    }
    daemon->transport = joined_transport(daemon->udp, daemon->web);
    ServerLink link = {true, config->settings.page.is_secure, .port = daemon->web_port};
    snprintf(link.host, sizeof link.host, "%s",
             host_equals(config->web_address, (Host){{0}}) ? "localhost"
                                                           : host_text(config->web_address).text);
    log_line("the page is at %s", server_link_url(&link, "http").text);
    daemon_place_page(daemon);
    return true;
}

bool daemon_open(Daemon *daemon, MapCatalog *catalog, RequestHandler *commands, Error *error) {
    const Config *config = &daemon->config;
    const char *directory = config->state_directory.text;
    daemon->address = config->game.address;
    int peers = min_int(config->settings.max_players + MOST_SPARE_PEERS, UDP_MOST_PEERS);
    daemon->udp = udp_listener_open(&daemon->address, peers, config->settings.per_address, error);
    daemon->transport = daemon->udp;
    if (!daemon->udp || !directory_create(directory, error) ||
        (!daemon->given.solo && !path_claim(directory, error)) ||
        !server_state_open(&daemon->state, directory, error)) {
        return false;
    }
    // Another directory may hold a link to it.
    if (!daemon->given.solo && !path_claim(path_of("%s/snakefold.db", directory).text, error)) {
        return false;
    }
    if (config->serves_web && !open_web(daemon, peers, error)) {
        return false;
    }
    daemon->transport = secure_transport_for_server(daemon->transport, &daemon->state.keys);
    daemon->server = server_create(&config->settings, catalog, daemon->transport, &daemon->state);
    *catalog = (MapCatalog){0};
    udp_listener_publish(daemon->udp, &daemon->server->status);
    if (daemon->given.solo) {
        map_watch_start(&daemon->watch, daemon->server, &config->maps, daemon->given.map);
    } else {
        daemon->admin_server = admin_server_open(directory, commands, daemon, error);
        if (!daemon->admin_server) {
            return false;
        }
    }
    if (config->serves_metrics) {
        daemon->metrics =
            metrics_open(config->metrics.address,
                         (Gauges){daemon->server, daemon->udp, &daemon->tick_times}, error);
    }
    return !config->serves_metrics || daemon->metrics;
}

bool daemon_close(Daemon *daemon, Error *error) {
    metrics_close(daemon->metrics);
    admin_server_close(daemon->admin_server);
    if (daemon->server) {
        server_destroy(daemon->server);
    }
    if (daemon->transport) {
        daemon->transport->destroy(daemon->transport);
    }
    return server_state_close(&daemon->state, error);
}
