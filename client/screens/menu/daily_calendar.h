// A month of daily puzzles, which shows how each was won and lets the player choose one.
#pragma once

#include "player_data/daily_wins.h"
#include "ui/form.h"

typedef struct {
    Day today;
    Day chosen;
    // This is any day of the month that is shown.
    Day shown;
} DailyCalendar;

// Returns whether the player has just chosen a day.
bool daily_calendar_run(DailyCalendar *calendar, Form *form, Box *space, const DailyWins *wins);

// These tell a perfect win, a helped one and any other apart. The mark does so without colour.
const char *daily_win_mark(const DailyWin *win);
Text daily_date_in_words(Day day);
vec4s daily_win_colour(const DailyWin *win);
