#include "daemon/daemon.h"

#include "net/joined_transport.h"
#include "net/secure_transport.h"
#include "net/server_link.h"
#include "postgres/postgres.h"
#include "system/text.h"
#include "udp/udp_listener.h"
#include "web/web_listener.h"

#include <stdio.h>
#include <string.h>

static void fill_in_public_addresses(Daemon *daemon) {
    const Config *config = &daemon->config;
    ServerSettings *settings = &daemon->config.settings;
    ServerLink link;
    const char *host = config->public_address;
    if (!host[0] && daemon->address.host) {
        host = config->game.host;
    }
    bool is_known = server_link_parse(host, daemon->address.port, &link, &(Error){0});
    text_copy_printable(settings->public_address, ADDRESS_CAPACITY,
                        is_known ? server_link_authority(&link).text : "");
    link.port = daemon->web_port;
    link.is_secure = settings->page.is_secure;
    text_copy_printable(settings->public_socket, ADDRESS_CAPACITY,
                        !config->public_socket[0] && is_known && daemon->web
                            ? server_link_url(&link, "ws").text
                            : config->public_socket);
    if (config->database[0] && !is_known) {
        log_line("warning: with no public-address, other servers cannot send players here");
    }
}

void daemon_fill_in_addresses(Daemon *daemon) {
    fill_in_public_addresses(daemon);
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
    ServerLink link = {
        .is_url = true, .is_secure = config->settings.page.is_secure, .port = daemon->web_port};
    snprintf(link.host, sizeof link.host, "%s",
             host_equals(config->web_address, (Host){{0}}) ? "localhost"
                                                           : host_text(config->web_address).text);
    log_line("the page is at %s", server_link_url(&link, "http").text);
    return true;
}

static bool open_state(Daemon *daemon, Error *error) {
    const Config *config = &daemon->config;
    const char *directory = config->state_directory.text;
    bool claims = !daemon->given.solo;
    if (!directory_create(directory, error) || (claims && !path_claim(directory, error))) {
        return false;
    }
    if (config->database[0]) {
        return server_state_share(&daemon->state, directory, config->key_file.text,
                                  postgres_open(config->database, error), error);
    }
    if (!claims) {
        return server_state_open(&daemon->state, directory, config->key_file.text, error);
    }
    // Another directory may hold a link to the database.
    Path database = path_of("%s/snakefold.db", directory);
    bool exists = file_size(database.text) >= 0;
    if (exists && !path_claim(database.text, error)) {
        return false;
    }
    if (!server_state_open_whole(&daemon->state, directory, config->key_file.text, error)) {
        return false;
    }
    return exists || path_claim(database.text, error);
}

bool daemon_open(Daemon *daemon, MapCatalog *catalog, RequestHandler *commands, Error *error) {
    const Config *config = &daemon->config;
    const char *directory = config->state_directory.text;
    daemon->address = config->game.address;
    int peers = min_int(config->settings.max_players + MOST_SPARE_PEERS, UDP_LISTENER_MOST_PEERS);
    daemon->udp = udp_listener_open(&daemon->address, peers, config->settings.per_address, error);
    daemon->transport = daemon->udp;
    if (!daemon->udp || !open_state(daemon, error)) {
        return false;
    }
    if (config->serves_web && !open_web(daemon, peers, error)) {
        return false;
    }
    daemon_fill_in_addresses(daemon);
    daemon->transport = secure_transport_for_server(daemon->transport, &daemon->state.keys);
    daemon->server = server_create(&config->settings, catalog, daemon->transport, &daemon->state);
    *catalog = (MapCatalog){0};
    daemon->server->clients.first_web_peer = daemon->udp->peer_capacity;
    udp_listener_publish(daemon->udp, &daemon->server->status);
    if (daemon->given.solo) {
        map_watch_start(&daemon->watch, daemon->server, &config->maps, daemon->given.map);
    } else {
        daemon->admin_server = admin_server_open(directory, commands, daemon, error);
        if (!daemon->admin_server) {
            return false;
        }
    }
    if (!config->serves_metrics) {
        return true;
    }
    Gauges gauges = {.server = daemon->server,
                     .udp = daemon->udp,
                     .tick_times = &daemon->tick_times,
                     .backups = &daemon->backups,
                     .started_unix = time(NULL)};
    daemon->metrics = metrics_open(config->metrics.address, gauges, error);
    return daemon->metrics != NULL;
}

bool daemon_close(Daemon *daemon, Error *error) {
    task_release(daemon->backups.task);
    metrics_close(daemon->metrics);
    if (daemon->server) {
        server_destroy(daemon->server);
    }
    admin_server_close(daemon->admin_server);
    if (daemon->transport) {
        daemon->transport->destroy(daemon->transport);
    }
    return server_state_close(&daemon->state, error);
}
