// A Quest is one attempt at a quest. Its moves are all that there is to it, so going back is
// playing fewer of them again, and a checkpoint is a list of moves.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "rules/board.h"

// This starts as {0}. It owns `items`.
typedef struct {
    Move *items;
    int count;
    int capacity;
} MoveList;

// The numbers are part of the protocol.
typedef enum { REWIND_ONE_MOVE, REWIND_TO_CHECKPOINT, REWIND_TO_START } Rewind;

typedef struct {
    Board board;
    MoveList moves;
    // This is empty until there is one.
    MoveList checkpoint;
    // These only count up, so that others can tell when each has happened.
    int rewinds;
    int checkpoints_reached;
    int refusals;
    // This is the last move that was tried and did not happen.
    MovePlan refused;
} Quest;

void quest_init(Quest *quest, World *world);
void quest_free(Quest *quest);

// This returns false, and changes nothing, if the move does not happen or is one too many.
bool quest_move(Quest *quest, World *world, Move move);
// This returns false, and changes nothing, unless something on the board stops the move.
bool quest_note_refusal(Quest *quest, const World *world, Move move);
// With no checkpoint yet, the start counts as one.
void quest_rewind(Quest *quest, World *world, Rewind rewind);
// This stops at the start.
void quest_undo(Quest *quest, World *world, int moves);
// This starts again and plays the moves. It returns false, at the start, if any of them does not
// happen.
bool quest_replay(Quest *quest, World *world, const MoveList *moves);
uint64_t quest_hash(const Quest *quest);

void moves_add(MoveList *moves, Move move);
void moves_copy(MoveList *to, const MoveList *from);
// This counts the moves that both lists start with.
int moves_in_common(const MoveList *first, const MoveList *second);
bool moves_are_equal(const MoveList *first, const MoveList *second);
// Each move is a letter: N, E, S or W, in lower case with grab held. A digit chooses the snake for
// those after it, from 1. This writes a terminator too.
void moves_write(const MoveList *moves, Bytes *text);
bool moves_parse(const char *text, MoveList *moves, Error *error);
