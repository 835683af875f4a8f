// Gathers the news that a screen reader should speak: toasts, chat, captions, countdowns and all
// that happens in a quest. Each thing is told once.
#pragma once

#include "app/screen_stack.h"
#include "speech/narrator.h"

// Starts as {0}.
typedef struct {
    // The caller takes these lines, and empties them.
    Bytes news;
    // Once the player has asked for the whole board, these lines follow it until the quest ends.
    Bytes board;
    Narrator narrator;
    // The rest is what was last told.
    Text toast;
    Text captions[CAPTION_KIND_COUNT];
    Nanos last_chat;
    int seconds_to_start;
    int games_begun;
    int map_generation;
} Announcer;

// Call it after each picture, since the view decides what the keys mean.
void announcer_update(Announcer *announcer, ScreenStack *screens);
// Does nothing unless a quest is shown.
void announcer_read_board(Announcer *announcer, ScreenStack *screens);
void announcer_free(Announcer *announcer);
