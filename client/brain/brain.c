#include "brain/brain.h"

#include <stddef.h>

const char *const BRAIN_NAMES[] = {"easy", "normal", "hard", "cheap", NULL};

Decision brain_decide(BrainKind kind, Mind *mind, const Forecast *forecast) {
    return kind == BRAIN_CHEAP ? mind_wander(mind, forecast)
                               : mind_decide(mind, forecast, (BotSkill)kind);
}
