// An intent is what a player asks of their snake, and on which tick. The server and the player's
// own forecast take from the queue by the same rule, which is why turns land where they were seen.
#pragma once

#include "rules/world.h"

enum { MOST_INTENTS = 32 };

// The numbers are part of the protocol.
typedef enum {
    INTENT_LEFT,
    INTENT_RIGHT,
    INTENT_BOOST_ON,
    INTENT_BOOST_OFF,
    INTENT_FIRE
} IntentKind;

typedef struct {
    IntentKind kind;
    Tick tick;
} Intent;

// The oldest comes first. The queue starts as {0}.
typedef struct {
    Intent items[MOST_INTENTS];
    int count;
} IntentQueue;

// This returns false when the queue is full.
bool intents_push(IntentQueue *queue, Intent intent);
void intents_drop(IntentQueue *queue, int count);

// This takes what is due by `tick`, in order: every change of boost, any firing, and one turn if a
// snake of this length steps then. A late turn therefore acts on the next step, and never earlier.
Decision intents_take(IntentQueue *queue, Tick tick, int length, bool boosting);

static inline bool intent_is_turn(Intent intent) {
    return intent.kind == INTENT_LEFT || intent.kind == INTENT_RIGHT;
}
