// One bot on its own connection.
#pragma once

#include "load/bad_link.h"
#include "load/percentiles.h"
#include "load/shared_follower.h"
#include "programs/bot_controller.h"
#include "programs/program.h"
#include "session/autopilot.h"
#include "websocket/websocket_transport.h"

typedef struct {
    Address server;
    // Borrowed. NULL unless the bots use WebSockets.
    const WebTarget *web;
    // Each bot's name is this one and a number.
    Hello hello;
    LinkFaults faults;
    BotController controller;
} BotSettings;

// What the bots of one process have in common.
typedef struct {
    BotSettings settings;
    SharedMatches sharing;
    BotAi ai;
    Percentiles round_trips;
    Percentiles frame_delays;
} BotGroup;

typedef struct {
    // NULL when the bot is not running.
    Session *session;
    // One of these is inside the session's transport.
    Transport *udp;
    Transport *web;
    // NULL on a direct connection, and for a built-in AI.
    BadLink *link;
    BotProgram *program;
    Autopilot pilot;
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
// `readable` says that its socket is. Returns when to call again if nothing comes.
Nanos bot_update(Bot *bot, BotGroup *group, bool readable, Nanos now);
