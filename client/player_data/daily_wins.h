// These are the player's wins of daily puzzles, their streaks, and the line that they can share.
#pragma once

#include "system/date.h"

#include <jansson.h>

// This is the best win of a day.
typedef struct {
    Day day;
    int moves;
    int par;
    bool helped;
    // This one or another was begun on the puzzle's own day.
    bool is_on_its_day;
} DailyWin;

// It starts as {0}. It owns `items`, which are in the order of their days.
typedef struct {
    DailyWin *items;
    int count;
} DailyWins;

// This takes a server's answer to WANT_DAILY.
DailyWins daily_wins_read(const json_t *answer);
void daily_wins_free(DailyWins *wins);
// This returns NULL for a day that has not been won.
const DailyWin *daily_wins_find(const DailyWins *wins, Day day);

typedef struct {
    int current;
    int best;
} Streaks;

// A streak counts days in a row that were won on their own day. It lasts until a whole day has been
// missed, so today's puzzle need not have been won yet.
Streaks daily_wins_streaks(const DailyWins *wins, Day today);

static inline bool daily_win_is_perfect(const DailyWin *win) {
    return win->moves <= win->par && !win->helped;
}

// This tells nothing of the puzzle but its par. A streak of 0 is left out.
Text daily_win_share_line(const DailyWin *win, int streak);
// This returns what follows the # of a link to the puzzle.
Text daily_fragment(Day day, bool is_today);
