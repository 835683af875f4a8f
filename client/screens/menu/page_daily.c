// The daily puzzle of one day, with the player's result, their streak, the calendar and the board.
#include "menu/pages.h"

#include "base/numbers.h"
#include "menu/daily_board.h"
#include "menu/daily_calendar.h"
#include "system/translate.h"
#include "ui/map_picture.h"

enum { PICTURE_WIDTH = 136, PICTURE_HEIGHT = 104 };

static const char *const DIFFICULTIES[DAYS_PER_WEEK] = {
    NC_("difficulty", "Gentle"), NC_("difficulty", "Easy"),  NC_("difficulty", "Moderate"),
    NC_("difficulty", "Tricky"), NC_("difficulty", "Tough"), NC_("difficulty", "Tougher"),
    NC_("difficulty", "Hard")};

typedef struct {
    // This comes first, so that the page can be opened with one.
    DailyCalendar calendar;
    // These are of the chosen day's puzzle. The fault is empty if it could be loaded.
    MapPicture picture;
    int par;
    Error fault;
    // This asks the game's own server for the wins.
    DailyFetch own;
    bool has_wins;
    DailyWins wins;
    DailyBoard board;
    bool wants_to_play;
} DailyPage;

void open_daily_page(Menu *menu, Day day) {
    DailyCalendar calendar = {.today = context_today(menu->context), .chosen = day, .shown = day};
    menu_open_with(menu, &DAILY_PAGE, &calendar, sizeof calendar);
}

void daily_button(Menu *menu, Box box) {
    if (form_button(&menu->form, box, translated(DAILY_PAGE.title))) {
        open_daily_page(menu, context_today(menu->context));
    }
}

static void load_puzzle(DailyPage *page) {
    Map map;
    map_picture_free(&page->picture);
    page->fault = (Error){0};
    if (daily_load(page->calendar.chosen, &map, &page->fault)) {
        page->picture = map_picture_of(&map);
        page->par = map.par;
        map_free(&map);
    }
}

static void open_daily(Menu *menu) {
    DailyPage *page = menu_state(menu);
    load_puzzle(page);
    daily_fetch_clear(&page->board.fetch);
    daily_wins_free(&page->wins);
    page->has_wins = false;
    WantDaily request = {.day = clamp_int(context_today(menu->context), 0, LAST_DAY)};
    daily_fetch_start(&page->own, menu->context, &(ServerText){0}, &request);
}

static bool update_daily(void *state, Nanos now) {
    DailyPage *page = state;
    bool waits_for_wins = daily_fetch_update(&page->own, now);
    bool waits_for_board = daily_fetch_update(&page->board.fetch, now);
    return waits_for_wins || waits_for_board;
}

static void close_daily(void *state) {
    DailyPage *page = state;
    map_picture_free(&page->picture);
    daily_fetch_clear(&page->own);
    daily_fetch_clear(&page->board.fetch);
    daily_wins_free(&page->wins);
}

static void open_board(DailyPage *page, Context *context) {
    const DailyWin *win = daily_wins_find(&page->wins, page->calendar.chosen);
    WantDaily entry = {.day = page->calendar.chosen, .helped = win && win->helped};
    const json_t *solutions = json_object_get(page->own.answer, "solutions");
    for (size_t i = 0; i < json_array_size(solutions); i++) {
        const json_t *pair = json_array_get(solutions, i);
        const char *letters = json_string_value(json_array_get(pair, 1));
        if (letters && json_integer_value(json_array_get(pair, 0)) == entry.day) {
            SDL_strlcpy(entry.solution, letters, sizeof entry.solution);
        }
    }
    daily_board_open(&page->board, context, &entry);
}

// The first widget is for the day that is shown, and the focus brings it into view.
static void show_day(Menu *menu, DailyPage *page, Day day) {
    page->calendar.chosen = page->calendar.shown = day;
    load_puzzle(page);
    open_board(page, menu->context);
    menu->form.focus = 0;
    menu->form.scroll = 0;
}

static void take_wins(DailyPage *page, Context *context) {
    if (page->own.answer && !page->has_wins) {
        page->has_wins = true;
        page->wins = daily_wins_read(page->own.answer);
        open_board(page, context);
    }
}

// At midnight the page turns to the new puzzle, unless it shows a result that may yet be shared.
static void follow_date(Menu *menu, DailyPage *page) {
    DailyCalendar *calendar = &page->calendar;
    Day today = context_today(menu->context);
    if (today == calendar->today || page->own.connection) {
        return;
    }
    bool turns = calendar->chosen > today || (calendar->chosen == calendar->today &&
                                              !daily_wins_find(&page->wins, calendar->chosen));
    calendar->today = today;
    if (turns) {
        calendar->chosen = calendar->shown = today;
    }
    open_daily(menu);
}

// Each day of the week has one more disc filled in.
static void draw_difficulty(Canvas *canvas, Box row, int weekday) {
    for (int i = 0; i < DAYS_PER_WEEK; i++) {
        Box disc = box_centred(cut_left(&row, 9, 3), 9, 9);
        canvas_edged_box(canvas, disc, 4.5f, i <= weekday ? INK : PANEL, 1, INK);
    }
    cut_left(&row, 0.5f * GAP, 0);
    canvas_label(canvas, row, plain_text(), "%s", translated(DIFFICULTIES[weekday]));
}

static void draw_result(Canvas *canvas, Box row, const DailyWin *win, int par) {
    if (!win) {
        // Translators: Par is the fewest moves that solve a puzzle.
        canvas_label(canvas, row, in_colour(plain_text(), FAINT_INK), _("Par %d"), par);
        return;
    }
    canvas_label(canvas, row, in_bold(in_colour(plain_text(), daily_win_colour(win))),
                 // Translators: The %s is a mark, such as a star.
                 ngettext("%s %d move, par %d", "%s %d moves, par %d", win->moves),
                 daily_win_mark(win), win->moves, win->par);
}

static void draw_puzzle(Canvas *canvas, Box *space, const DailyPage *page, const DailyWin *win) {
    Day day = page->calendar.chosen;
    Box row = cut_top(space, PICTURE_HEIGHT, 1.5f * GAP);
    Box frame = cut_left(&row, PICTURE_WIDTH, 2 * GAP);
    canvas_box(canvas, frame, CORNER_RADIUS, WELL);
    map_picture_draw(canvas, box_inset(frame, GAP, GAP), &page->picture);
    float line = line_height(plain_text());
    row = box_centred(row, row.width, line_height(large_text()) + 3 * line + GAP);
    canvas_label(canvas, cut_top(&row, line_height(large_text()), 0), large_text(),
                 // Translators: The %s is a day of the week.
                 day == page->calendar.today ? _("Today, %s") : "%s",
                 translated(WEEKDAY_NAMES[day_weekday(day)]));
    canvas_label(canvas, cut_top(&row, line, 0.5f * GAP), in_colour(plain_text(), FAINT_INK), "%s",
                 daily_date_in_words(day).text);
    draw_difficulty(canvas, cut_top(&row, line, 0.5f * GAP), day_weekday(day));
    if (!page->fault.text[0]) {
        draw_result(canvas, row, win, page->par);
    }
}

static bool has_share_sheet(void) {
    return IN_BROWSER && shell_can_share();
}

static void share(Context *context, const DailyCalendar *calendar, const Text *line) {
    Text link = {0};
    if (IN_BROWSER) {
        shell_page_address(link.text, sizeof link.text);
        text_append(&link, "#%s",
                    daily_fragment(calendar->chosen, calendar->chosen == calendar->today).text);
    }
    if (IN_BROWSER && has_share_sheet()) {
        shell_share(line->text, link.text);
        return;
    }
    bool copied =
        shell_copy(text_of("%s%s%s", line->text, link.text[0] ? " " : "", link.text).text);
    toast_show(&context->toast, "%s",
               copied ? _("Copied. Paste it wherever you like.") : _("Could not copy the line."));
}

// The game's own server runs once at a time, and a page that a game hides is not updated. So play
// waits until the page has its answer.
static void play_if_due(Menu *menu, DailyPage *page) {
    if (!page->wants_to_play || page->own.connection) {
        return;
    }
    page->wants_to_play = false;
    daily_fetch_clear(&page->board.fetch);
    PlayRequest request = play_request_for_day(page->calendar.chosen, context_today(menu->context));
    // The puzzle is for one player, whoever else has joined at this screen.
    menu_show_screen(menu, &play_screen_create(menu->context, &request)->screen);
    menu->form.focus = 0;
}

static void run_buttons(Menu *menu, Box *space, DailyPage *page, const DailyWin *win) {
    Form *form = &menu->form;
    const DailyCalendar *calendar = &page->calendar;
    Box row = form_main_row(form, space);
    if (!win) {
        if (form_main_button(form, row, _("Play"))) {
            page->wants_to_play = true;
        }
        return;
    }
    // The streak belongs only with the days that keep it going.
    bool has_streak = win->is_on_its_day && win->day >= calendar->today - 1;
    Text line = daily_win_share_line(
        win, has_streak ? daily_wins_streaks(&page->wins, calendar->today).current : 0);
    if (form_main_button(form, cut_column(&row, 2, GAP),
                         has_share_sheet() ? _("Share") : _("Copy result"))) {
        share(menu->context, calendar, &line);
    }
    if (form_button(form, row, _("Play again"))) {
        page->wants_to_play = true;
    }
    cut_paragraph(form->canvas, space, small_text(), line.text);
}

static void draw_count(Canvas *canvas, Box box, int days, const char *label) {
    canvas_label(canvas, cut_top(&box, line_height(title_text()), 0), centred(title_text()), "%d",
                 days);
    canvas_label(canvas, box, centred(small_text()), "%s", label);
}

static const char *advice(const DailyPage *page, Streaks streaks) {
    const DailyCalendar *calendar = &page->calendar;
    const DailyWin *todays = daily_wins_find(&page->wins, calendar->today);
    if (calendar->today < DAILY_FIRST_DAY) {
        return _("This date is before the first puzzle, so your clock may be wrong.");
    }
    if (calendar->chosen != calendar->today) {
        return _("A streak counts only puzzles won on their own day.");
    }
    if (todays && todays->is_on_its_day) {
        return _("The next puzzle comes at midnight.");
    }
    return streaks.current ? _("Win today to keep your streak.")
                           : _("Win today to start a streak.");
}

static void draw_streaks(Canvas *canvas, Box *space, const DailyPage *page) {
    Streaks streaks = daily_wins_streaks(&page->wins, page->calendar.today);
    Box row = cut_top(space, line_height(title_text()) + line_height(small_text()), GAP);
    if (page->has_wins) {
        // Translators: This is the number of days in a row with a win. Be brief.
        draw_count(canvas, cut_column(&row, 3, GAP), streaks.current, _("Streak"));
        draw_count(canvas, cut_column(&row, 2, GAP), streaks.best, _("Best streak"));
        draw_count(canvas, row, page->wins.count, C_("count of puzzles", "Solved"));
    }
    // The line keeps its room, so that nothing moves when the wins arrive.
    cut_paragraph(canvas, space, centred(small_text()),
                  page->has_wins ? advice(page, streaks) : " ");
}

static void run_daily(Menu *menu) {
    DailyPage *page = menu_state(menu);
    Form *form = &menu->form;
    // After a link to the puzzle, the title has not yet chosen the backdrop.
    backdrop_show(menu->backdrop, "shift", true);
    take_wins(page, menu->context);
    follow_date(menu, page);
    const DailyWin *win = daily_wins_find(&page->wins, page->calendar.chosen);
    float week_width = DAYS_PER_WEEK * (form_row_height(form) + 2);
    Box *space = menu_card(menu, WIDE_CARD - 40, LIST_CARD);
    Columns columns = columns_begin(space, 2, fmaxf(week_width, 330), WIDE_GAP + GAP);
    Box *left = column_at(&columns, 0);
    draw_puzzle(form->canvas, left, page, win);
    cut_paragraph(form->canvas, left, in_colour(small_text(), ALARM),
                  page->fault.text[0] ? page->fault.text : page->own.failure.text);
    run_buttons(menu, left, page, win);
    draw_streaks(form->canvas, left, page);
    Box *right = column_at(&columns, 1);
    cut_top(right, columns.count > 1 ? 0 : GAP, 0);
    bool has_chosen = daily_calendar_run(&page->calendar, form, right, &page->wins);
    columns_end(&columns);
    daily_board_run(&page->board, menu, space);
    menu_back_button(menu);
    if (has_chosen) {
        show_day(menu, page, page->calendar.chosen);
    } else if (page->calendar.chosen != page->calendar.today &&
               menu_header_button(menu, _("Today"))) {
        show_day(menu, page, page->calendar.today);
    }
    play_if_due(menu, page);
}

const Page DAILY_PAGE = {.title = N_("Daily puzzle"),
                         .run = run_daily,
                         .state_size = sizeof(DailyPage),
                         .open = open_daily,
                         .update = update_daily,
                         .close = close_daily};
