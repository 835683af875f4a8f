// The real server and real sessions on a simulated network and clock.
#pragma once

#include "arenas/arena_play.h"
#include "net/secure_transport.h"
#include "server/server.h"
#include "session/autopilot.h"
#include "support/fixtures.h"
#include "support/simulated_network.h"

enum { SIMULATION_MOST_CLIENTS = 32 };

typedef struct {
    // NULL once it has left.
    Session *session;
    LinkQuality link;
    ChatLog chat;
    Autopilot pilot;
    bool hands_off;
    // As if its process were stopped.
    bool frozen;
} SimulatedClient;

typedef struct {
    Nanos now;
    Nanos server_due;
    Space *space;
    Network *network;
    Transport *transport;
    ServerState state;
    Server *server;
    BotAi ai;
    SimulatedClient clients[SIMULATION_MOST_CLIENTS];
    int client_count;
} Simulation;

// An arena on its own. Takes over the space.
Arena *lone_arena(Space *space, RoomSettings settings, uint64_t seed);

// Takes over the space. Every mode is offered, and has the settings in `game`. Limits and times
// that are zero get defaults.
Simulation *simulation_create(Space *space, ServerSettings settings);
void simulation_destroy(Simulation *simulation);

// Zeros mean a name, a key and an address of its own, a perfect link, and trust in any server.
typedef struct {
    SessionOptions options;
    LinkQuality link;
    const KeyPair *keys;
    uint32_t address;
    KeyCheck check;
} Joiner;

SimulatedClient *simulation_join(Simulation *simulation, Joiner joiner);
void simulation_leave(SimulatedClient *client);
void simulation_run(Simulation *simulation, Nanos duration);

// The server's own copy of the match in its first arena.
const Match *simulation_match(const Simulation *simulation);
