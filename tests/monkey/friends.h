// Other people, who follow the player into a room, play there, and say and ask all sorts of things.
#pragma once

#include "internet.h"
#include "session/autopilot.h"
#include "session/session.h"

enum { MOST_FRIENDS = 5 };

typedef struct {
    // This is NULL while they are away.
    Session *session;
    ChatLog chat;
    Autopilot pilot;
} Friend;

// Starts as {0}, and stays at one address.
typedef struct {
    Friend all[MOST_FRIENDS];
    LinkQuality link;
    BotAi ai;
} Friends;

// One of them leaves wherever they are, and says this hello there.
Friend *friends_send_one(Friends *friends, Random *random, Network *const *network, Hello hello);
// One of them chats, gives a command, or leaves.
void friends_act(Friends *friends, Random *random);
void friend_send_map(const Friend *friend);
void friends_update(Friends *friends, Nanos now);
