// A frame is everything the server decided for one tick, as a list of events.
#pragma once

#include "rules/quest.h"

enum { NAME_CAPACITY = 97, COLOUR_COUNT = 12 };

// The numbers are part of the protocol.
typedef enum {
    EVENT_TURN = 1,
    EVENT_BOOST = 2,
    EVENT_FOOD = 3,
    EVENT_SPAWN = 4,
    EVENT_JOIN = 5,
    EVENT_LEAVE = 6,
    EVENT_ROUND_START = 7,
    EVENT_ROUND_END = 8,
    EVENT_SKIN = 9,
    EVENT_FOLD = 10,
    EVENT_SHRINK = 11,
    EVENT_MOVE = 12,
    EVENT_REWIND = 13,
    EVENT_FIRE = 14,
    EVENT_GIVE_FOLD = 15,
    EVENT_HEAT = 16,
    EVENT_TEAM = 17,
    EVENT_PROFILE = 18,
    // A move was tried and did not happen. It changes nothing, and is there to be shown.
    EVENT_REFUSED_MOVE = 19,
    EVENT_UNDO_MOVES = 20,
} EventType;

typedef struct {
    int score;
    int kills;
    int deaths;
    int longest;
    // With one life, this counts the ticks alive in this round, from 1. It is 0 for someone who is
    // only waiting.
    int lasted;
} Tally;

typedef struct {
    char name[NAME_CAPACITY];
    int colour;
    bool bot;
    // This is 0, or the Achievement that unlocks it plus one.
    int skin;
} Profile;

typedef struct {
    EventType type;
    // This is for the events that are about one seat.
    int snake;
    union {
        Turn turn;
        bool boost;
        struct {
            Cell cell;
            ItemKind kind;
        } food;
        struct {
            Cell cell;
            Side heading;
        } spawn;
        // A player who comes back brings their tally.
        struct {
            Profile profile;
            Tally tally;
        } join;
        // This is how long the round, or the break after it, lasts.
        int ticks;
        int skin;
        int team;
        Profile profile;
        Topology fold;
        struct {
            Cell centre;
            int ticks;
        } shrink;
        Move move;
        Rewind rewind;
        int moves_undone;
    };
} Event;

static inline bool event_is_about_a_seat(EventType type) {
    return type == EVENT_TURN || type == EVENT_BOOST || type == EVENT_SPAWN || type == EVENT_JOIN ||
           type == EVENT_LEAVE || type == EVENT_SKIN || type == EVENT_FIRE ||
           type == EVENT_GIVE_FOLD || type == EVENT_TEAM || type == EVENT_PROFILE;
}

// This starts as {0}. It owns `events`.
typedef struct {
    Event *events;
    int count;
    int capacity;
    // These are the low bits of match_hash after the tick.
    uint32_t hash;
} Frame;

void frame_add(Frame *frame, const Event *event);
void frame_free(Frame *frame);
