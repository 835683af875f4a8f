// What each key would do in a quest, and why the last one did nothing.
#pragma once

#include "rules/match.h"

typedef struct {
    // It is false while there is no snake to move, and then the plans mean nothing.
    bool is_shown;
    // These are in the order of Side, on the map.
    MovePlan plans[SIDE_COUNT];
    // This is the last move that did not happen. It is shown for as long as `refusal_seconds` last.
    MovePlan refused;
    float refusal_seconds;
} MovePreview;

static const float REFUSAL_SECONDS = 2;

// The snake may be SNAKE_NONE.
void move_preview_update(MovePreview *preview, const Match *match, int snake, bool pulls,
                         float seconds);
// This fades from 1 to 0 as the refusal's time runs out.
float move_preview_refusal_strength(const MovePreview *preview);
bool move_preview_is_stuck(const MovePreview *preview);

// Returns the number of the first segment that the snake would keep after the move.
int plan_first_kept(const MovePlan *plan, const World *world, int snake);
// Returns whether the move goes through a seam or a portal.
bool plan_crosses(const MovePlan *plan, const World *world);
// These few words say why the move does not happen.
const char *plan_refusal_words(const MovePlan *plan, const World *world);
