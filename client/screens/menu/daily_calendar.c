#include "menu/daily_calendar.h"

#include "base/numbers.h"
#include "mapfile/daily.h"

// With any more, seven days that a finger can hit would not fit across a phone.
enum { DAY_GAP = 2, LEAST_DAY_HEIGHT = 42 };

const char *daily_win_mark(const DailyWin *win) {
    if (win->helped) {
        return "?";
    }
    return daily_win_is_perfect(win) ? "★" : "✓";
}

vec4s daily_win_colour(const DailyWin *win) {
    if (win->helped) {
        return INK;
    }
    return daily_win_is_perfect(win) ? GOLD : ACCENT;
}

static Day first_of_month(Day day, int months_later) {
    Date date = day_date(day);
    return day_from_date((Date){date.year, date.month + months_later, 1});
}

// A clock that is set too early still gives the player a puzzle.
static Day earliest_day(const DailyCalendar *calendar) {
    return min_int(DAILY_FIRST_DAY, calendar->today);
}

static void run_month(DailyCalendar *calendar, Form *form, Box *space) {
    Day earliest = earliest_day(calendar);
    calendar->shown = clamp_int(calendar->shown, earliest, calendar->today);
    Date date = day_date(calendar->shown);
    Text month = text_of("%s %d", MONTH_NAMES[date.month - 1], date.year);
    if (first_of_month(earliest, 1) > calendar->today) {
        cut_heading(form->canvas, space, month.text);
        return;
    }
    int step = form_stepper(form, form_row(form, space), "Month", month.text);
    calendar->shown = clamp_int(first_of_month(calendar->shown, step), earliest, calendar->today);
}

static bool run_day(const DailyCalendar *calendar, Form *form, Box box, Day day,
                    const DailyWin *win) {
    Canvas *canvas = form->canvas;
    int number = day_date(day).day;
    if (day < earliest_day(calendar) || day > calendar->today) {
        canvas_label(canvas, box, centred(small_text()), "%d", number);
        return false;
    }
    bool pressed = form_tile(form, box, day_in_words(day).text);
    if (day == calendar->chosen) {
        canvas_edged_box(canvas, box, CORNER_RADIUS, faded(WELL, 0), 2, ACCENT);
    }
    TextStyle style = centred(in_colour(small_text(), INK));
    style.bold = day == calendar->today;
    Box lines = box_centred(box, box.width, (win ? 2.0f : 1.0f) * line_height(style));
    canvas_label(canvas, cut_top(&lines, line_height(style), 0), style, "%d", number);
    if (win) {
        canvas_label(canvas, lines, in_bold(in_colour(style, daily_win_colour(win))), "%s",
                     daily_win_mark(win));
    }
    return pressed;
}

bool daily_calendar_run(DailyCalendar *calendar, Form *form, Box *space, const DailyWins *wins) {
    run_month(calendar, form, space);
    Grid grid = {.space = space,
                 .columns = DAYS_PER_WEEK,
                 .height = line_height(small_text()),
                 .gap = DAY_GAP};
    for (int i = 0; i < DAYS_PER_WEEK; i++) {
        canvas_label(form->canvas, cut_cell(&grid), centred(small_text()), "%.3s",
                     WEEKDAY_NAMES[i]);
    }
    grid.height = fmaxf(form_row_height(form), LEAST_DAY_HEIGHT);
    // Weeks with no puzzle to play are left out.
    Day month = first_of_month(calendar->shown, 0);
    Day month_end = first_of_month(calendar->shown, 1) - 1;
    Day first = max_int(month, earliest_day(calendar));
    Day last = min_int(month_end, calendar->today);
    last = min_int(month_end, last + DAYS_PER_WEEK - 1 - day_weekday(last));
    bool has_chosen = false;
    for (Day day = first - day_weekday(first); day <= last; day++) {
        Box box = cut_cell(&grid);
        if (day >= month && run_day(calendar, form, box, day, daily_wins_find(wins, day))) {
            calendar->chosen = day;
            has_chosen = true;
        }
    }
    cut_top(space, 0.5f * GAP, 0);
    cut_paragraph(form->canvas, space, centred(small_text()),
                  "★ perfect     ✓ solved     ? with help");
    return has_chosen;
}
