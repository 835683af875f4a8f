#include "player_data/daily_wins.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/translate.h"

#include <stdlib.h>

static int number_at(const json_t *list, size_t index) {
    return (int)json_integer_value(json_array_get(list, index));
}

static int compare_days(const void *first, const void *second) {
    Day a = ((const DailyWin *)first)->day;
    Day b = ((const DailyWin *)second)->day;
    return (a > b) - (a < b);
}

DailyWins daily_wins_read(const json_t *answer) {
    const json_t *days = json_object_get(answer, "days");
    DailyWins wins = {.items = alloc_zeroed(json_array_size(days), sizeof(DailyWin)),
                      .count = (int)json_array_size(days)};
    for (int i = 0; i < wins.count; i++) {
        const json_t *row = json_array_get(days, (size_t)i);
        wins.items[i] = (DailyWin){.day = number_at(row, 0),
                                   .moves = number_at(row, 1),
                                   .par = number_at(row, 2),
                                   .helped = number_at(row, 3),
                                   .is_on_its_day = number_at(row, 4)};
    }
    qsort(wins.items, (size_t)wins.count, sizeof(DailyWin), compare_days);
    return wins;
}

void daily_wins_free(DailyWins *wins) {
    free(wins->items);
    *wins = (DailyWins){0};
}

const DailyWin *daily_wins_find(const DailyWins *wins, Day day) {
    if (wins->count == 0) {
        return NULL;
    }
    return bsearch(&(DailyWin){.day = day}, wins->items, (size_t)wins->count, sizeof(DailyWin),
                   compare_days);
}

Streaks daily_wins_streaks(const DailyWins *wins, Day today) {
    Streaks streaks = {0};
    int length = 0;
    Day last = 0;
    for (int i = 0; i < wins->count; i++) {
        const DailyWin *win = &wins->items[i];
        if (!win->is_on_its_day) {
            continue;
        }
        length = win->day == last + 1 ? length + 1 : 1;
        last = win->day;
        streaks.best = max_int(streaks.best, length);
        // Someone who has travelled west may have won tomorrow's already. A win from further ahead
        // was made with a wrong clock, and must not hide the streak that is under way.
        Day first = last - length + 1;
        if (last >= today - 1 && first <= today + 1) {
            streaks.current = length;
        }
    }
    return streaks;
}

Text daily_win_share_line(const DailyWin *win, int streak) {
    // Translators: this line is shared after a win. Its parts are a date, a star or nothing, the
    // moves made, the par, and whether the player had help.
    Text line = text_of(ngettext("Snakefold daily %s: %s%d move, par %d, %s",
                                 "Snakefold daily %s: %s%d moves, par %d, %s", win->moves),
                        day_text(win->day).text, daily_win_is_perfect(win) ? "★ " : "", win->moves,
                        win->par, win->helped ? _("with help") : _("no help"));
    // Translators: this adds the number of days in a row to the line that is shared.
    return streak > 0 ? text_of(_("%s, streak %d"), line.text, streak) : line;
}

Text daily_fragment(Day day, bool is_today) {
    return is_today ? text_of("daily") : text_of("daily-%s", day_text(day).text);
}
