// What a move in a quest did, and what the next could do. All of it comes from board_plan, so it
// cannot disagree with the rules.
#pragma once

#include "speech/sentences.h"

// Tells of the quest's moves from the one numbered `first`, which counts from 0.
void say_moves(Bytes *words, const QuestView *view, int first);
// Tells why the last move that was tried did not happen, if that still holds.
void say_refusal(Bytes *words, const QuestView *view);
// Tells what an undo may have changed without a trace in the position.
void say_surface_and_hand(Bytes *words, const QuestView *view);
// Tells which keys lead to the next column and the next row.
void say_bearings(Bytes *words, const QuestView *view);
// Tells where the head is, and what each key would meet.
void say_position(Bytes *words, const QuestView *view);
