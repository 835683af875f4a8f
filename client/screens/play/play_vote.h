// Follows the room's vote, so that it can be answered with a button.
#pragma once

#include "play/play_state.h"

void play_vote_note_notice(PlayScreen *play, const Notice *notice);
// This is empty unless a vote awaits the player's answer.
Text play_vote_question(const PlayScreen *play);
