// Follows a quest, and tells whatever has happened in it since it last looked.
#pragma once

#include "platform/controls.h"
#include "speech/sentences.h"

// This key reads out the whole board, unless the player has given it to an action.
#define BOARD_KEY SDL_SCANCODE_B

// Starts as {0}, afresh for each map. It has the quest as it was last told.
typedef struct {
    bool has_begun;
    MoveList moves;
    int rewinds;
    int refusals;
    int snake;
    Side keys[SIDE_COUNT];
} Narrator;

// Adds one line, or nothing if there is no news. The title and the keys are for the first.
void narrator_follow(Narrator *narrator, Bytes *words, const QuestView *view, const char *title,
                     const Controls *controls);
void narrator_free(Narrator *narrator);

bool board_key_is_free(const Controls *controls);
// These name the board, and the button that reads it.
const char *board_title(void);
const char *read_board_label(void);
