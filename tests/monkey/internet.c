#include "internet.h"

#include "chance.h"
#include "connection/network.h"
#include "hosting/own_address.h"
#include "net/background_transport.h"
#include "net/secure_transport.h"
#include "server/update.h"
#include "udp/discovery.h"
#include "verdict.h"

#include <miniupnpc/miniupnpc.h>
#include <stdio.h>
#include <string.h>

enum { MOST_CONNECTIONS = 512, GAME_ADDRESS = 1, SERVER_ADDRESS = 0x020200c0 };

static Internet *the_internet(void) {
    static Internet internet;
    return &internet;
}

static Network *new_network(Internet *internet) {
    return network_create(MOST_CONNECTIONS, random_next(&internet->random));
}

static void randomise_room(Random *random, RoomSettings *room) {
    int mode = room->mode;
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        Setting key = room_setting_key(&ROOM_SETTINGS[i], room, "");
        if (one_in(random, 2)) {
            randomise_setting(random, &key);
        }
    }
    // Short rounds in small rooms let an episode see many ends.
    room->mode = mode;
    room->round_seconds = random_number(random, 2, 20);
    room->seats = random_number(random, 4, 24);
    room->bots = random_below(random, room->seats + 1);
}

Internet *internet_create(uint64_t seed) {
    Internet *internet = the_internet();
    *internet = (Internet){.random = {seed}, .settings = server_settings_defaults()};
    Random *random = &internet->random;
    ServerSettings *settings = &internet->settings;
    snprintf(settings->name, sizeof settings->name, "%s", random_name(random));
    settings->quiet = true;
    if (one_in(random, 8)) {
        snprintf(settings->password, sizeof settings->password, SERVER_PASSWORD);
    }
    if (one_in(random, 2)) {
        text_copy_printable(settings->greeting, sizeof settings->greeting,
                            random_words(random).text);
    }
    randomise_room(random, &settings->game);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        randomise_room(random, &settings->modes[mode]);
    }
    internet->network = new_network(internet);
    return internet;
}

void internet_start_server(Internet *internet, bool loses_key) {
    Path folder = path_for_user(USER_DATA, SERVER_HOST);
    if (loses_key) {
        folder = path_of("%s-%d", folder.text, random_below(&internet->random, INT32_MAX));
    }
    MapLists lists = map_lists_defaults();
    MapCatalog catalog = {0};
    Error error;
    internet->state = (ServerState){0};
    if (!directory_create(folder.text, &error) ||
        !map_catalog_load(&catalog, &lists, &(int){0}, &error) ||
        !server_state_open(&internet->state, folder.text, NULL, &error)) {
        fail_episode("the server did not start: %s", error.text);
    }
    internet->network = new_network(internet);
    internet->transport =
        secure_transport_for_server(network_add_server(internet->network), &internet->state.keys);
    internet->settings.seed = random_next(&internet->random);
    internet->server =
        server_create(&internet->settings, &catalog, internet->transport, &internet->state);
    internet->server_due = 0;
}

void internet_stop_server(Internet *internet, bool says_so) {
    if (says_so) {
        server_disconnect_all(internet->server);
    }
    server_destroy(internet->server);
    internet->server = NULL;
    internet->transport->destroy(internet->transport);
    Error error;
    if (!server_state_close(&internet->state, &error)) {
        fail_episode("the server did not save: %s", error.text);
    }
    internet->network = new_network(internet);
}

void internet_update(Internet *internet, Nanos now) {
    if (internet->server && now >= internet->server_due) {
        internet->server_due = server_update(internet->server, now);
    }
}

typedef struct {
    Transport transport;
    Network *const *network;
    const LinkQuality *link;
    uint32_t address;
    Transport *end;
} Caller;

static Transport *end_of(Transport *self) {
    return ((Caller *)self)->end;
}

static bool caller_poll(Transport *self, Nanos now, PeerEvent *event) {
    return end_of(self)->poll(end_of(self), now, event);
}

static void caller_send(Transport *self, int peer, Channel channel, Payload payload) {
    end_of(self)->send(end_of(self), peer, channel, payload);
}

static void caller_close(Transport *self, int peer) {
    end_of(self)->close(end_of(self), peer);
}

static void caller_connect(Transport *self) {
    Caller *caller = (Caller *)self;
    caller_close(self, 0);
    caller->end->destroy(caller->end);
    caller->end = network_add_client(*caller->network, caller->link, caller->address);
    // A network learns the time when it is polled.
    caller_poll(self, clock_now(), &(PeerEvent){0});
    caller->end->connect(caller->end);
}

static void caller_destroy(Transport *self) {
    end_of(self)->destroy(end_of(self));
    free(self);
}

Transport *internet_dial(Network *const *network, const LinkQuality *link, uint32_t address) {
    Caller *caller = alloc_zeroed(1, sizeof *caller);
    *caller = (Caller){.transport = {.peer_capacity = 1,
                                     .poll = caller_poll,
                                     .send = caller_send,
                                     .backlog = transport_no_backlog,
                                     .admit = transport_ignore_peer,
                                     .close = caller_close,
                                     .connect = caller_connect,
                                     .flush = transport_do_nothing,
                                     .destroy = caller_destroy},
                       .network = network,
                       .link = link,
                       .address = address,
                       .end = network_add_client(*network, link, address)};
    return &caller->transport;
}

// The rest are the game's own functions, in their simulated form.

static bool look_up(const ServerLink *link, Error *error) {
    if (strcmp(link->host, SERVER_HOST) != 0 && strcmp(link->host, "192.0.2.2") != 0) {
        return FAIL(error, "cannot find %s: Name or service not known", link->host);
    }
    return true;
}

Transport *network_dial(const ServerLink *link, Error *error) {
    Internet *internet = the_internet();
    if (!look_up(link, error)) {
        return NULL;
    }
    return internet_dial(&internet->network, &internet->link, GAME_ADDRESS);
}

bool network_listen(FriendsListener *listener, ServerSettings *settings, Error *error) {
    Internet *internet = the_internet();
    if (one_in(&internet->random, 12)) {
        return FAIL(error, "cannot listen on port %d: Address already in use", DEFAULT_PORT);
    }
    internet->hosted = new_network(internet);
    listener->transport = network_add_server(internet->hosted);
    settings->page.port = one_in(&internet->random, 2) ? DEFAULT_PORT : 0;
    return true;
}

void network_publish(const FriendsListener *listener, const ServerStatus *status) {
    (void)listener;
    (void)status;
}

bool discovery_ask(Address server, FoundServers *found, Error *error) {
    const Internet *internet = the_internet();
    found->count = 0;
    if (!internet->server) {
        return FAIL(error, "%s did not answer", SERVER_HOST);
    }
    found->servers[found->count++] =
        (FoundServer){server, internet->server->status, internet->link.round_trip};
    return true;
}

bool discovery_search_lan(int port, FoundServers *found, Error *error) {
    discovery_ask((Address){SERVER_ADDRESS, (uint16_t)port}, found, error);
    return true;
}

bool discovery_locate(const char *typed, int default_port, Address *address, Error *error) {
    ServerLink link;
    *address = (Address){SERVER_ADDRESS, (uint16_t)default_port};
    return server_link_parse(typed, default_port, &link, error) && look_up(&link, error);
}

AddressText own_address_find(void) {
    return one_in(&the_internet()->random, 4) ? (AddressText){""}
                                              : (AddressText){"192.168.100.200"};
}

// The game polls its connection itself, as it does in a browser.
Transport *background_transport(Transport *inner, const Bytes *keep_alive,
                                bool needs_handshake_hash) {
    (void)needs_handshake_hash;
    (void)keep_alive;
    return inner;
}

// No router answers.
struct UPNPDev *upnpDiscover(int delay, const char *multicastif, const char *minissdpdsock,
                             int localport, int ipv6, unsigned char ttl, int *error) {
    (void)delay, (void)multicastif, (void)minissdpdsock, (void)localport, (void)ipv6, (void)ttl;
    if (error) {
        *error = UPNPDISCOVER_SUCCESS;
    }
    return NULL;
}
