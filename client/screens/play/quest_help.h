// Help in a quest, a step for each press of the hint's key: the idea, whether the position can
// still be won, and the next move.
#pragma once

#include "play/play_state.h"

void quest_help_press(PlayScreen *play);
// The idea holds in any position, so only the player's own next key puts it away.
void quest_help_hide_idea(PlayScreen *play);
// Call it in each frame of a quest. A change of position puts the other steps away.
void quest_help_update(PlayScreen *play, float seconds);
void quest_help_free(QuestHelp *help);
