// The play screen's part for a mode that goes by moves: its captions, its hint, and the win.
#pragma once

#include "play/play_state.h"
#include "ui/touch_buttons.h"

// Takes what a spectator may press too: the hint, and the way on from a win. Returns whether the
// event was one of those.
bool play_quest_handle_event(PlayScreen *play, const SDL_Event *event, Action action);
void play_quest_note_new_map(PlayScreen *play);
// A broken link may have lost the report of help, or the undo that help offered.
void play_quest_note_snapshot(PlayScreen *play);
void play_quest_note_help_saved(PlayScreen *play);
void play_quest_note_tick(PlayScreen *play, const Match *match);

// Returns help if it was asked for, or else the goal or the keys.
Caption play_quest_caption(const PlayScreen *play);
// The card for a win goes in the HUD's panel.
float play_quest_win_height(const PlayScreen *play);
void play_quest_draw_win(const PlayScreen *play);
void play_quest_add_buttons(const PlayScreen *play, TouchLayout *layout);
