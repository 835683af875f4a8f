// The match of bots behind the menus, which is also the preview of a map.
#pragma once

#include "ai/bot_ai.h"
#include "rules/referee.h"
#include "screens/match_view.h"

enum { BACKDROP_SNAKES = 10 };

// Starts as {match_view_of(context)}, and stays at one address.
typedef struct {
    MatchView match_view;
    // The bots play only long enough to have snakes before they are first shown.
    bool has_short_head_start;
    // What was last asked for, and why it could not be shown, or empty.
    Path wanted;
    bool wants_land;
    Error fault;
    Space *space;
    int generation;
    Referee referee;
    Frame frame;
    BotAi ai;
    LandPlan plans[BACKDROP_SNAKES];
    // The time is in ticks.
    double time;
} Backdrop;

void backdrop_free(Backdrop *backdrop);
// Does nothing if that map was the last one asked for.
void backdrop_show(Backdrop *backdrop, const char *map, bool land);
// Plays on, and folds the world every few seconds.
void backdrop_advance(Backdrop *backdrop, float seconds);
void backdrop_draw(Backdrop *backdrop, const Target *target, float seconds);
