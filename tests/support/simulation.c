#include "support/simulation.h"

#include "server/update.h"
#include "support/any_database.h"

#include <sched.h>

// Divides a tick, and is about as often as snakefold-bot looks at its sockets.
#define UPDATE_INTERVAL (TICK_NANOS / 16)

Arena *lone_arena(Space *space, RoomSettings settings, uint64_t seed) {
    LoadedMap *loaded = loaded_map_create(space, "test");
    Arena *arena = arena_create(1, &settings, loaded, seed);
    loaded_map_release(loaded);
    return arena;
}

static void default_to(int *value, int usual) {
    if (*value == 0) {
        *value = usual;
    }
}

static void complete_settings(ServerSettings *settings) {
    default_to(&settings->game.seats, 24);
    default_to(&settings->game.round_seconds, 600);
    default_to(&settings->game.first_to, ROOM_SETTINGS[ROOM_SETTING_first_to].usual);
    default_to(&settings->max_players, SIMULATION_MOST_CLIENTS);
    default_to(&settings->per_address.players, 16);
    default_to(&settings->max_private_rooms, server_settings_defaults().max_private_rooms);
    default_to(&settings->drain_seconds, server_settings_defaults().drain_seconds);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings->modes[mode] = settings->game;
        settings->offers_mode[mode] = true;
    }
}

Simulation *simulation_create(Space *space, ServerSettings settings) {
    complete_settings(&settings);
    Error error;
    Simulation *simulation = alloc_zeroed(1, sizeof *simulation);
    simulation->now = 1000 * SECOND;
    simulation->space = space;
    simulation->network = network_create(4 * SIMULATION_MOST_CLIENTS, settings.seed);
    assert_true(keys_start(&error));
    simulation->state.keys = key_pair_generate();
    simulation->transport = secure_transport_for_server(network_add_server(simulation->network),
                                                        &simulation->state.keys);
    simulation->state.store = store_start(any_database_open(), NULL);
    MapCatalog catalog = {0};
    assert_true(map_catalog_load_campaign(&catalog, &error));
    LoadedMap *loaded = loaded_map_create(space, "test");
    rotation_add(&catalog.rotations[MODE_ARENA], loaded);
    for (int mode = MODE_SURVIVAL; mode < MODE_COUNT; mode++) {
        if (mode != MODE_QUEST) {
            rotation_add(&catalog.rotations[mode], loaded_map_hold(loaded));
        }
    }
    simulation->server =
        server_create(&settings, &catalog, simulation->transport, &simulation->state);
    simulation_run(simulation, TICK_NANOS);
    return simulation;
}

void simulation_destroy(Simulation *simulation) {
    for (int i = 0; i < simulation->client_count; i++) {
        simulation_leave(&simulation->clients[i]);
    }
    server_destroy(simulation->server);
    assert_true(server_state_close(&simulation->state, &(Error){0}));
    simulation->transport->destroy(simulation->transport);
    network_destroy(simulation->network);

    bot_ai_free(&simulation->ai);
    free(simulation);
}

SimulatedClient *simulation_join(Simulation *simulation, Joiner joiner) {
    assert_true(simulation->client_count < SIMULATION_MOST_CLIENTS);
    SimulatedClient *client = &simulation->clients[simulation->client_count++];
    Hello *hello = &joiner.options.hello;
    if (!hello->name[0]) {
        snprintf(hello->name, sizeof hello->name, "Client %d", simulation->client_count);
    }
    joiner.options.chat = &client->chat;
    client->link = joiner.link;
    KeyPair keys = joiner.keys ? *joiner.keys : key_pair_generate();
    Transport *plain =
        network_add_client(simulation->network, &client->link,
                           joiner.address ? joiner.address : (uint32_t)simulation->client_count);
    client->session = session_create(secure_transport_for_client(plain, &keys, joiner.check),
                                     &joiner.options, simulation->now);
    return client;
}

void simulation_leave(SimulatedClient *client) {
    if (client->session) {
        session_destroy(client->session);
        client->session = NULL;
    }
}

void simulation_run(Simulation *simulation, Nanos duration) {
    for (Nanos end = simulation->now + duration; simulation->now < end;) {
        Nanos now = simulation->now += UPDATE_INTERVAL;
        if (now >= simulation->server_due) {
            // Other threads keep real time, so the simulated clock waits for them.
            while (store_outstanding(simulation->state.store) > 0 ||
                   host_maps_is_at_work(&simulation->server->host_maps)) {
                sched_yield();
            }
            simulation->server_due = server_update(simulation->server, now);
        }
        for (int i = 0; i < simulation->client_count; i++) {
            SimulatedClient *client = &simulation->clients[i];
            if (!client->session || client->frozen) {
                continue;
            }
            session_update(client->session, now);
            if (!client->hands_off) {
                autopilot_steer(&client->pilot, &simulation->ai, client->session, now);
            }
        }
    }
}

const Match *simulation_match(const Simulation *simulation) {
    assert_true(simulation->server->rooms.count > 0);
    return &simulation->server->rooms.items[0]->arena->referee.match;
}
