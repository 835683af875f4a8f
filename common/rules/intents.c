#include "rules/intents.h"

#include <string.h>

bool intents_push(IntentQueue *queue, Intent intent) {
    if (queue->count == MOST_INTENTS) {
        return false;
    }
    queue->items[queue->count++] = intent;
    return true;
}

void intents_drop(IntentQueue *queue, int count) {
    queue->count -= count;
    memmove(queue->items, queue->items + count, (size_t)queue->count * sizeof(Intent));
}

Decision intents_take(IntentQueue *queue, Tick tick, int length, bool boosting) {
    Decision decision = {.turn = TURN_NONE, .boost = boosting};
    while (queue->count > 0 && queue->items[0].tick <= tick && decision.turn == TURN_NONE) {
        Intent intent = queue->items[0];
        if (intent_is_turn(intent) && !steps_on_tick(tick, decision.boost, length)) {
            break;
        }
        intents_drop(queue, 1);
        if (intent_is_turn(intent)) {
            decision.turn = intent.kind == INTENT_LEFT ? TURN_LEFT : TURN_RIGHT;
        } else if (intent.kind == INTENT_FIRE) {
            decision.fire = true;
        } else {
            decision.boost = intent.kind == INTENT_BOOST_ON;
        }
    }
    return decision;
}
