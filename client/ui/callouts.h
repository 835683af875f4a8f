// The two cards that point at things in the world. Each takes the clearest place round its thing.
#pragma once

#include "ui/label_space.h"

// This is where and how strongly a card was last drawn, and when by the scene's clock.
typedef struct {
    bool is_set;
    int seat;
    vec2s middle;
    float strength;
    double drawn_at;
} CalloutMemory;

// Starts as {0}. It lasts from picture to picture, so that the cards keep steady.
typedef struct {
    CalloutMemory threat;
    CalloutMemory wall;
    // Advice that has lost its room stays away until the next wall, so that it cannot flash.
    bool has_given_way;
} Callouts;

// Names the rival that the player is warned of, if there is one.
void callouts_draw_threat(Callouts *callouts, LabelSpace *space);
// Says that the scene's nearby wall is harmless, if there is one.
void callouts_draw_wall(Callouts *callouts, LabelSpace *space);
// Returns whether there was room for that in the scene's latest picture.
bool callouts_drew_wall(const Callouts *callouts, const Scene *scene);
