// A bot plays on a connection of its own.
#pragma once

#include "load/bad_link.h"
#include "load/bot_recorder.h"
#include "load/shared_matches.h"
#include "programs/bot_controller.h"
#include "programs/program.h"
#include "session/autopilot.h"
#include "system/percentiles.h"
#include "udp/udp_transport.h"
#include "websocket/websocket_transport.h"

typedef struct {
    Address server;
    // This is borrowed, and is NULL unless the bots use WebSockets.
    const WebTarget *web;
    // Each bot's name is this one and a number.
    Hello hello;
    LinkFaults faults;
    BotController controller;
    bool always_boosts;
    // With these, the first bot has this pair and each other a pair made from it, and the server
    // must have that key.
    bool has_keys;
    KeyPair keys;
    bool knows_server;
    Key server_key;
} BotSettings;

// This is what the bots of one process have in common.
typedef struct {
    BotSettings settings;
    SharedMatches sharing;
    BotAi ai;
    Percentiles round_trips;
    Percentiles frame_delays;
    // This is how many times the server has said that a bot's round is on disk.
    int saved_rounds;
    // This is for the first bot.
    BotRecorder recorder;
} BotGroup;

typedef struct {
    BotGroup *group;
    bool records;
    // This is NULL when the bot is not running.
    Session *session;
    // One of these is inside the session's transport.
    Transport *udp;
    Transport *web;
    // This is its traffic with the servers before this one.
    Traffic earlier_traffic;
    // This is NULL on a direct connection, and for a built-in AI.
    BadLink *link;
    BotProgram *program;
    Autopilot pilot;
    // A cheap bot has made this for the coming step.
    Decision early_decision;
    Key briefed_map;
    Nanos last_read;
    // It took the place of one that left.
    bool is_newcomer;
    bool renamed;
    bool joined;
    bool ended;
    bool saw_play;
    int rounds_finished;
} Bot;

bool bot_start(Bot *bot, BotGroup *group, int number, Error *error);
void bot_stop(Bot *bot);
Traffic bot_traffic(const Bot *bot);
// The caller may wait on this socket. It can change while the bot is connecting.
int bot_socket(const Bot *bot);
// `readable` says that its socket is. It returns when to call again if nothing comes.
Nanos bot_update(Bot *bot, BotGroup *group, bool readable, Nanos now);
