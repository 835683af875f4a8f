#include "connection/local_server.h"

#include "base/alloc.h"
#include "connection/network.h"
#include "mapfile/map_load.h"
#include "net/joined_transport.h"
#include "net/memory_transport.h"
#include "net/secure_transport.h"
#include "server/map_watch.h"
#include "server/update.h"
#include "system/log.h"
#include "system/task.h"
#include "system/translate.h"

#include <glob.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OWN_CHOICES = 40, MOST_OWN_QUESTS = 96 };

typedef struct {
    Transport transport;
    LocalServers *servers;
    // These are the two ends of the player's connection. The second has any friends too.
    Transport *player;
    Transport *clients;
    bool open_to_lan;
    ServerState state;
    Server *server;
    MapWatch watch;
    Nanos next_update;
} LocalServer;

static void wait_for_turn(LocalServers *servers, int turn) {
    while (TASKS_HAVE_THREADS && servers->finished < turn) {
        clock_sleep_roughly_until(clock_now() + 2 * MILLISECOND);
    }
}

void local_servers_finish(LocalServers *servers) {
    wait_for_turn(servers, servers->requested);
}

static void save_and_free(void *data) {
    LocalServer *local = *(LocalServer **)data;
    local->player->destroy(local->player);
    if (local->server) {
        server_update(local->server, clock_now());
        server_disconnect_all(local->server);
        if (local->open_to_lan) {
            transport_linger(local->clients);
        }
        server_destroy(local->server);
    }
    local->clients->destroy(local->clients);
    Error error;
    if (!server_state_close(&local->state, &error)) {
        log_line("snakefold: %s", error.text);
    }
    LocalServers *servers = local->servers;
    free(local);
    servers->finished++;
}

static void local_destroy(Transport *self) {
    LocalServer *local = (LocalServer *)self;
    task_release(task_start(save_and_free, NULL, &local, sizeof(LocalServer *)));
}

static bool local_poll(Transport *self, Nanos now, PeerEvent *event) {
    LocalServer *local = (LocalServer *)self;
    if (now >= local->next_update) {
        local->next_update = server_update(local->server, now);
        map_watch_poll(&local->watch, local->server, now);
    }
    return local->player->poll(local->player, now, event);
}

static void local_send(Transport *self, int peer, Channel channel, Payload payload) {
    Transport *player = ((LocalServer *)self)->player;
    player->send(player, peer, channel, payload);
}

static void local_close(Transport *self, int peer) {
    Transport *player = ((LocalServer *)self)->player;
    player->close(player, peer);
}

static void local_connect(Transport *self) {
    Transport *player = ((LocalServer *)self)->player;
    player->connect(player);
}

static ServerSettings settings_for(const PlayRequest *request) {
    ServerSettings settings = server_settings_defaults();
    memcpy(settings.name, request->hello.name, sizeof settings.name);
    Mode mode = request->hello.mode ? (Mode)(request->hello.mode - 1) : MODE_ARENA;
    if (!MODE_RULES[mode]->has_rounds) {
        mode = MODE_ARENA;
    }
    room_settings_copy(&settings.game, &request->room, IN_LOCAL_GAME);
    room_settings_copy(&settings.modes[mode], &request->room, IN_LOCAL_GAME);
    if (request->teaches) {
        settings.modes[mode].round_seconds = request->room.round_seconds;
    }
    settings.game.mode = (int)mode;
    settings.game.seats = max_int(settings.game.seats, settings.game.bots);
    settings.seed = randombytes_random();
    settings.solo = true;
    settings.quiet = true;
    settings.one_room = request->hello.wants_lobby;
    settings.one_screen = !request->open_to_lan;
    return settings;
}

// Friends know a server by its address and key, so the game hosts with the key that
// snakefold-server has in its usual folder. If there is none yet, the game's own becomes it.
static bool load_shared_key(const char *own_state, KeyPair *keys, Error *error) {
    Path folder = path_for_user(USER_DATA, "server");
    Path shared = path_of("%s/server.key", folder.text);
    if (access(shared.text, F_OK) != 0) {
        // A server that has lost its key must not be given another unawares.
        if (file_size(path_of("%s/snakefold.db", folder.text).text) >= 0) {
            return true;
        }
        Path own = path_of("%s/server.key", own_state);
        if (!directory_create(folder.text, error) || !key_file_copy(own.text, shared.text, error)) {
            return false;
        }
    }
    return key_pair_load(shared.text, keys, error);
}

// A lobby offers the player's own maps too, but for any that would not load.
static void add_choices(MapLists *lists, const PlayRequest *request) {
    char *choices = lists->rotations[ROTATION_OF_CHOICES];
    glob_t files = {0};
    if (!request->hello.wants_lobby) {
        choices[0] = '\0';
        return;
    }
    glob(path_of("%s/*.map", path_for_user(USER_DATA, "maps").text).text, 0, NULL, &files);
    int count = 0;
    for (size_t i = 0; i < files.gl_pathc && count < MOST_OWN_CHOICES; i++) {
        const char *path = files.gl_pathv[i];
        LoadedMap *loaded = map_file_is_quest(path) ? NULL : loaded_map_load(path, &(Error){0});
        size_t size = strlen(choices);
        if (loaded && !strchr(path, ',') && size + strlen(path) + 1 < MAP_LIST_CAPACITY) {
            snprintf(choices + size, MAP_LIST_CAPACITY - size, ",%s", path);
            count++;
        }
        loaded_map_release(loaded);
    }
    globfree(&files);
}

static void add_own_quests(MapCatalog *catalog) {
    glob_t files = {0};
    glob(path_of("%s/*.map", path_for_user(USER_DATA, "maps").text).text, 0, NULL, &files);
    int count = 0;
    for (size_t i = 0; i < files.gl_pathc && count < MOST_OWN_QUESTS; i++) {
        const char *path = files.gl_pathv[i];
        LoadedMap *loaded = map_file_is_quest(path) ? loaded_map_load(path, &(Error){0}) : NULL;
        if (loaded) {
            map_catalog_add_quest(catalog, loaded, untranslated(NC_("map", "Your own quests")));
            count++;
        }
    }
    globfree(&files);
}

static bool choose_linked_map(MapCatalog *catalog, const LinkedMap *linked, Mode mode,
                              Error *error) {
    Map map;
    if (!linked->link.text[0]) {
        return true;
    }
    if (!map_link_read(linked->link.text, &map, error)) {
        return false;
    }
    map_catalog_choose(catalog, mode, loaded_map_create(space_create(&map), linked->stem));
    return true;
}

static bool start(LocalServer *local, const PlayRequest *request, MapCatalog *catalog,
                  Error *error) {
    ServerSettings settings = settings_for(request);
    MapLists lists = map_lists_defaults();
    const char *map = request->map.text[0] ? request->map.text : NULL;
    if (map) {
        snprintf(lists.rotations[settings.game.mode], MAP_LIST_CAPACITY, "%s", map);
    }
    add_choices(&lists, request);
    Path state = path_for_user(USER_DATA, "solo");
    int failed = MODE_ARENA;
    if (!map_catalog_load(catalog, &lists, &failed, error) ||
        (request->daily.is_chosen && !map_catalog_choose_daily(catalog, request->daily, error)) ||
        !choose_linked_map(catalog, &request->linked, (Mode)settings.game.mode, error) ||
        !directory_create(state.text, error) ||
        !server_state_open(&local->state, state.text, NULL, error)) {
        return false;
    }
    // A page that lists the quests asks for no mode.
    if (!request->hello.mode || request->hello.mode == MODE_QUEST + 1) {
        add_own_quests(catalog);
    }
    FriendsListener friends = {0};
    if (local->open_to_lan) {
        if (!load_shared_key(state.text, &local->state.keys, error) ||
            !network_listen(&friends, &settings, error)) {
            return false;
        }
        local->clients = joined_transport(
            local->clients, secure_transport_for_server(friends.transport, &local->state.keys));
    }
    local->server = server_create(&settings, catalog, local->clients, &local->state);
    if (local->open_to_lan) {
        network_publish(&friends, &local->server->status);
    }
    map_watch_start(&local->watch, local->server, &lists, map);
    return true;
}

Transport *local_server_open(LocalServers *servers, int turn, const PlayRequest *request,
                             const Key *player, Transport *guests, Error *error) {
    wait_for_turn(servers, turn);
    LocalServer *local = alloc_zeroed(1, sizeof *local);
    *local = (LocalServer){.transport = {.peer_capacity = 1,
                                         .poll = local_poll,
                                         .send = local_send,
                                         .backlog = transport_no_backlog,
                                         .admit = transport_ignore_peer,
                                         .close = local_close,
                                         .connect = local_connect,
                                         .flush = transport_do_nothing,
                                         .destroy = local_destroy},
                           .servers = servers,
                           .open_to_lan = request->open_to_lan};
    memory_transport_pair(player, &local->clients, &local->player);
    if (guests) {
        local->clients = joined_transport(local->clients, guests);
    }
    MapCatalog catalog = {0};
    if (start(local, request, &catalog, error)) {
        return &local->transport;
    }
    map_catalog_free(&catalog);
    save_and_free(&local);
    return NULL;
}
