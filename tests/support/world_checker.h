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
    AchievementSet achievements;
} WorldChecker;

// Runs the simulation for a second, which is long enough to get in. Nothing steers the snake.
void world_checker_join(WorldChecker *checker, Simulation *simulation, Joiner joiner);
// Asks for it first, unless the session is browsing. The caller releases the result.
json_t *world_checker_record(WorldChecker *checker, Simulation *simulation);

static inline const Match *world_checker_match(const WorldChecker *checker) {
    return &checker->session->replica->match;
}

// Follows a path such as "quests.0.moves", and compares what is there as compact JSON.
void assert_json(const json_t *root, const char *path, const char *expected);
