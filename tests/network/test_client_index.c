// The server's index of its clients by key.
#include "support/simulation.h"

static int count_indexed(const ClientTable *clients, const Key *key) {
    int count = 0;
    for (const Client *client = client_table_next_with_key(clients, key, NULL); client;
         client = client_table_next_with_key(clients, key, client)) {
        assert_int_not_equal(client->state, CLIENT_NONE);
        assert_true(key_equals(&client->member.key, key));
        count++;
        assert_at_most(count, clients->connected);
    }
    return count;
}

TEST(keys_that_share_a_bucket_are_kept_apart) {
    enum { PEERS = 8, KEYS = 3 };
    ServerSettings settings = {0};
    RoomManager rooms = {.settings = &settings};
    Transport transport = {.peer_capacity = PEERS};
    ClientTable clients;
    client_table_init(&clients, &transport, &rooms);
    // They differ only in bytes that do not choose the bucket.
    const Key keys[KEYS] = {{{[31] = 1}}, {{[31] = 2}}, {{[31] = 3}}};
    int counts[KEYS] = {0};
    int key_of_peer[PEERS] = {0};
    Random random = {1};
    for (int step = 0; step < 2000; step++) {
        int peer = random_below(&random, PEERS);
        if (clients.items[peer].state == CLIENT_NONE) {
            key_of_peer[peer] = random_below(&random, KEYS);
            client_table_add(&clients, &(PeerEvent){.peer = peer, .key = keys[key_of_peer[peer]]},
                             0);
            counts[key_of_peer[peer]]++;
        } else {
            client_table_remove(&clients, &clients.items[peer], "", false, 0);
            counts[key_of_peer[peer]]--;
        }
        for (int i = 0; i < KEYS; i++) {
            assert_int_equal(count_indexed(&clients, &keys[i]), counts[i]);
        }
    }
    client_table_free(&clients);
}

TEST(games_that_share_a_key_come_and_go) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){.seed = 1});
    const KeyPair keys = key_pair_generate();
    const Joiner twin = {.options.hello.name = "Twin", .keys = &keys};
    SimulatedClient *games[3] = {0};
    Random random = {2};
    while (simulation->client_count < SIMULATION_MOST_CLIENTS) {
        int present = 0;
        // Some come or go in the same instant.
        for (int i = 0; i < COUNT_OF(games); i++) {
            bool changes = random_below(&random, 2);
            if (changes && games[i]) {
                simulation_leave(games[i]);
                games[i] = NULL;
            } else if (changes && simulation->client_count < SIMULATION_MOST_CLIENTS) {
                games[i] = simulation_join(simulation, twin);
            }
        }
        simulation_run(simulation, SECOND / 2);
        for (int i = 0; i < COUNT_OF(games); i++) {
            if (games[i]) {
                assert_int_equal(games[i]->session->state, SESSION_PLAYING);
                assert_int_equal(games[i]->session->rejoins, 0);
                present++;
            }
        }
        assert_int_equal(count_indexed(&simulation->server->clients, &keys.public), present);
        assert_int_equal(simulation->server->clients.welcomed, present);
    }
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(keys_that_share_a_bucket_are_kept_apart),
          cmocka_unit_test(games_that_share_a_key_come_and_go))
