#include "rules/mode.h"

#include "base/marks.h"

// A quest goes by moves and has no rounds, so none of the functions applies. See quest.h.
const ModeRules QUEST_RULES = {
    .title = NC_("game mode", "Quest"),
    .goes_by_moves = true,
    .shows_whole_board = true,
};
