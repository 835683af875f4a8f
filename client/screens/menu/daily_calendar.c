#include "menu/daily_calendar.h"

#include "base/numbers.h"
#include "mapfile/daily.h"
#include "menu/quest_tile.h"
#include "system/translate.h"

// With any more, seven days that a finger can hit would not fit across a phone.
enum { DAY_GAP = 2, LEAST_DAY_HEIGHT = 42 };

// Many languages give a month another form when it stands beside a day.
static const char *const MONTHS_ALONE[] = {
    NC_("month alone", "January"), NC_("month alone", "February"), NC_("month alone", "March"),
    NC_("month alone", "April"),   NC_("month alone", "May"),      NC_("month alone", "June"),
    NC_("month alone", "July"),    NC_("month alone", "August"),   NC_("month alone", "September"),
    NC_("month alone", "October"), NC_("month alone", "November"), NC_("month alone", "December")};
static const char *const MONTHS_IN_DATES[] = {
    NC_("month in a date", "January"),   NC_("month in a date", "February"),
    NC_("month in a date", "March"),     NC_("month in a date", "April"),
    NC_("month in a date", "May"),       NC_("month in a date", "June"),
    NC_("month in a date", "July"),      NC_("month in a date", "August"),
    NC_("month in a date", "September"), NC_("month in a date", "October"),
    NC_("month in a date", "November"),  NC_("month in a date", "December")};
static const char *const SHORT_WEEKDAYS[DAYS_PER_WEEK] = {
    // Translators: Each weekday has room for three letters.
    NC_("short weekday", "Mon"), NC_("short weekday", "Tue"), NC_("short weekday", "Wed"),
    NC_("short weekday", "Thu"), NC_("short weekday", "Fri"), NC_("short weekday", "Sat"),
    NC_("short weekday", "Sun")};

Text daily_date_in_words(Day day) {
    Date date = day_date(day);
    // Translators: The day, the month and the year. To reorder them, number them, as in %2$s.
    return text_of(C_("date", "%d %s %d"), date.day, translated(MONTHS_IN_DATES[date.month - 1]),
                   date.year);
}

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
    Text month =
        // Translators: This heads a calendar.
        text_of(C_("month and year", "%s %d"), translated(MONTHS_ALONE[date.month - 1]), date.year);
    if (first_of_month(earliest, 1) > calendar->today) {
        cut_heading(form->canvas, space, month.text);
        return;
    }
    int step = form_stepper(form, form_row(form, space), _("Month"), month.text);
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
    bool pressed = form_tile(form, box, daily_date_in_words(day).text);
    form_note_option(form, day == calendar->chosen);
    canvas_tell(canvas, box,
                standing_words(win != NULL, win && win->helped, win && daily_win_is_perfect(win)));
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
        canvas_label(form->canvas, cut_cell(&grid), centred(small_text()), "%s",
                     translated(SHORT_WEEKDAYS[i]));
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
                  // Translators: This explains the calendar's marks. Keep the runs of spaces.
                  _("★ perfect     ✓ solved     ? with help"));
    return has_chosen;
}
