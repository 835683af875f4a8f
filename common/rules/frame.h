// A frame: everything the server decided for one tick, as a list of events.
#pragma once

#include "rules/world.h"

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
} EventType;

typedef struct {
    int score;
    int kills;
    int deaths;
    int longest;
} Tally;

typedef struct {
    char name[NAME_CAPACITY];
    int colour;
    bool bot;
} Profile;

typedef struct {
    EventType type;
    // For all but food and rounds.
    int snake;
    union {
        Turn turn;
        bool boost;
        Cell food;
        struct {
            Cell cell;
            Side heading;
        } spawn;
        // A player who comes back brings their tally.
        struct {
            Profile profile;
            Tally tally;
        } join;
        // How long the round, or the break after it, lasts.
        int ticks;
    };
} Event;

// Starts as {0}. Owns `events`.
typedef struct {
    Event *events;
    int count;
    int capacity;
    // The low bits of match_hash after the tick.
    uint32_t hash;
} Frame;

void frame_add(Frame *frame, const Event *event);
void frame_free(Frame *frame);
