// A simulated player who remembers what the server says it has saved.
#pragma once

#include "support/simulation.h"

#include <jansson.h>

// Starts as {0}. It keeps its key and its counts from one visit to the next.
typedef struct {
    KeyPair keys;
    bool has_keys;
    SimulatedClient *client;
    Session *session;
    Saved latest[SAVED_KINDS];
    int counts[SAVED_KINDS];
    FeatSet feats;
} Witness;

// Runs the simulation for a second, which is long enough to get in. Nothing steers the snake.
void witness_join(Witness *witness, Simulation *simulation, Joiner joiner);
// Asks for it first, unless the session is browsing. The caller releases the result.
json_t *witness_record(Witness *witness, Simulation *simulation);

static inline const Match *witness_match(const Witness *witness) {
    return &witness->session->replica.match;
}

// Follows a path such as "quests.0.moves", and compares what is there as compact JSON.
void assert_json(const json_t *root, const char *path, const char *expected);
