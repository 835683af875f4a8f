// The card in the corner that says how the followed snake is doing, and how long is left.
#pragma once

#include "scene/scene.h"
#include "ui/shares.h"

void score_card_draw(Canvas *canvas, Box card, const Scene *scene, const Shares *shares);
// A quest's has its name and moves.
void score_card_draw_quest(Canvas *canvas, Box card, const Scene *scene);

// Returns a text such as "9 moves · par 12".
Text moves_and_par(const Map *map, int moves);
// Both round up, and are 0 once the time has come.
int beats_until(const Match *match, Tick tick, int ticks_per_beat);
int seconds_left_in_phase(const Match *match);
