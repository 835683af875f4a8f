// One bot on its own connection.
#pragma once

#include "bot/bad_link.h"
#include "bot/percentiles.h"
#include "brain/brain.h"
#include "brain/program.h"
#include "session/autopilot.h"

typedef struct {
    Address server;
    // Each bot's name is this one and a number.
    Hello hello;
    LinkFaults faults;
    Brain brain;
} BotPlan;

// What the bots of one process have in common.
typedef struct {
    BotPlan plan;
    Commons commons;
    Mind mind;
    Percentiles round_trips;
    Percentiles frame_delays;
} Roost;

typedef struct {
    // NULL when the bot is not running.
    Session *session;
    // Inside the session's transport.
    Transport *udp;
    // NULL on a direct connection, and for a built-in mind.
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

bool bot_start(Bot *bot, Roost *roost, int number, Error *error);
void bot_stop(Bot *bot);
// `readable` says that its socket is. Returns when to call again if nothing comes.
Nanos bot_update(Bot *bot, Roost *roost, bool readable, Nanos now);
