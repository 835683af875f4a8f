// This finds the puzzle of a day in daily.txt, which docs/quests.md describes.
#pragma once

#include "space/map.h"
#include "system/date.h"

// This is Monday 2026-12-28, which has the file's first puzzle.
enum { DAILY_FIRST_DAY = 20815 };

// This says which daily puzzle is played, if any.
typedef struct {
    bool is_chosen;
    Day day;
    // It was begun on its own day, so a win adds to the streak, even after midnight.
    bool is_on_its_day;
} DailyChoice;

// No time zone is more than a day from UTC, so this lets in everyone's today.
static inline bool daily_board_is_open(Day day, Day today) {
    return day >= today - 1 && day <= today + 1;
}

// A day before or after those of the file wraps round, by whole weeks. The caller frees the map.
bool daily_load(Day day, Map *map, Error *error);
// This does the same with the text of such a file.
bool daily_parse(const char *file, const char *text, Day day, Map *map, Error *error);
