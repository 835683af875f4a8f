// A quest's whole board in words, which are enough to solve it from.
#pragma once

#include "speech/sentences.h"

// Of a larger map, this many columns and rows round the head are described.
enum { MOST_DESCRIBED_SIDE = 64 };

void say_goal_and_size(Bytes *words, const QuestView *view);
// Adds a line for each kind of piece, and for each row that has walls.
void say_board(Bytes *words, const QuestView *view);
