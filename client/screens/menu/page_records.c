// The pages that show what a server keeps: leaderboards, and the player's own profile and skins.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "menu/record_page.h"
#include "player_data/identity.h"
#include "protocol/statistics.h"
#include "system/text.h"
#include "ui/portrait.h"

enum { LIST_ROWS = 10, BOARDS_PER_PAGE = 4 };
static const float ROW_HEIGHT = 26;

typedef struct {
    RecordPage base;
    int list_page;
} LeaderboardsPage;

typedef struct {
    RecordPage base;
    char typed_name[NAME_CAPACITY];
    // The context had this count when the page was filled in.
    int identity_imports;
} ProfilePage;

static void draw_heading(Canvas *canvas, Box column, const char *text) {
    canvas_text(canvas, v2(column.x, column.y + 12),
                (TextStyle){.size = 15, .colour = GOLD, .bold = true, .most_width = column.width},
                "%s", text);
}

static void draw_row(Canvas *canvas, Box column, int row, const char *left, const char *right,
                     bool own) {
    float y = column.y + 42 + ROW_HEIGHT * (float)row;
    float shade = 0;
    if (own) {
        shade = 0.16f;
    } else if (row % 2 == 0) {
        shade = 0.05f;
    }
    canvas_box(canvas, (Box){column.x - 4, y - ROW_HEIGHT / 2, column.width + 8, ROW_HEIGHT}, 5,
               faded(INK, shade));
    TextStyle right_style = {.size = 13, .colour = INK, .align = ALIGN_RIGHT, .bold = own};
    float taken = canvas_text(canvas, v2(column.x + column.width, y), right_style, "%s", right);
    TextStyle left_style = {.size = 13,
                            .colour = own ? INK : FAINT_INK,
                            .align = ALIGN_LEFT,
                            .bold = own,
                            .most_width = fmaxf(column.width - taken - 8, 20)};
    canvas_text(canvas, v2(column.x, y), left_style, "%s", left);
}

// A narrow space has columns one under another, so each starts below what has been drawn.
static Box column_of(const Canvas *canvas, Box space, float start, float share) {
    if (space_is_narrow(space)) {
        return (Box){space.x + 4, start > 0 ? canvas->lowest + 14 : space.y, space.width - 8};
    }
    return (Box){space.x + 4 + start * (space.width + 16), space.y, share * (space.width + 16) - 24,
                 space.height};
}

static void draw_leaderboard(Canvas *canvas, Box column, const Statistic *statistic,
                             const json_t *record, const char *own_name) {
    Text heading = text_of("%s", statistic->board.title);
    if (statistic->source == SOURCE_MAP_BEST) {
        text_append(&heading, "%s", json_field_text(record, "map"));
    }
    draw_heading(canvas, column, heading.text);
    const json_t *board = json_object_get(json_object_get(record, "leaderboards"), statistic->name);
    int row = 0;
    for (; row < min_int((int)json_array_size(board), LIST_ROWS); row++) {
        const json_t *entry = json_array_get(board, (size_t)row);
        const char *name = json_field_text(entry, "name");
        int value = json_field_int(entry, "value");
        if (value == 0 && !statistic->board.shows_zero) {
            break;
        }
        draw_row(canvas, column, row, text_of("%d  %s", row + 1, name).text,
                 text_of("%d", value).text, strcmp(name, own_name) == 0);
    }
    TextStyle style = {.size = 13, .colour = faded(FAINT_INK, 0.7f), .most_width = column.width};
    canvas_prose(canvas, v2(column.x, column.y + 44), style,
                 row == 0 ? statistic->board.when_empty : "");
}

static void run_leaderboards(Menu *menu) {
    const Statistic *boards[STATISTIC_COUNT];
    int board_count = 0;
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (STATISTICS[i].board.title) {
            boards[board_count++] = &STATISTICS[i];
        }
    }
    LeaderboardsPage *page = menu_state(menu);
    Canvas *canvas = &menu->context->canvas;
    Box space = menu_wide_panel(menu);
    const json_t *record = record_page_begin(menu, &page->base, space);
    if (record) {
        char own_name[NAME_CAPACITY];
        identity_name(&menu->context->keys, &menu->context->preferences, own_name);
        int first = page->list_page * BOARDS_PER_PAGE;
        int shown = min_int(board_count - first, BOARDS_PER_PAGE);
        for (int i = 0; i < shown; i++) {
            Box column = column_of(canvas, space, (float)i / (float)shown, 1 / (float)shown);
            draw_leaderboard(canvas, column, boards[first + i], record, own_name);
        }
    }
    record_page_end(menu, &page->base);
    menu_pager(menu, &page->list_page, board_count, BOARDS_PER_PAGE);
}

static void draw_totals(Canvas *canvas, Box column, const json_t *record) {
    draw_heading(canvas, column, "Totals");
    int row = 0;
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (!statistic->label) {
            continue;
        }
        Text value = {"none yet"};
        if (json_is_number(json_object_get(record, statistic->name))) {
            value = text_of("%d", json_field_int(record, statistic->name));
        }
        draw_row(canvas, column, row, statistic->label, value.text, false);
        row++;
    }
}

static Text describe_outcome(const json_t *round) {
    Text outcome =
        text_of("%d of %d · ", json_field_int(round, "place"), json_field_int(round, "players"));
    if (json_is_number(json_object_get(round, "rating_change"))) {
        text_append(&outcome, "rating %+d", json_field_int(round, "rating_change"));
    } else {
        int score = json_field_int(round, "score");
        text_append(&outcome, "%d point%s", score, plural_ending(score));
    }
    return outcome;
}

static void draw_history(Canvas *canvas, Box column, const json_t *history) {
    draw_heading(canvas, column, "Latest rounds");
    for (int i = 0; i < min_int((int)json_array_size(history), LIST_ROWS); i++) {
        const json_t *round = json_array_get(history, (size_t)i);
        Text game =
            text_of("%s, %s", json_field_text(round, "map"), json_field_text(round, "mode"));
        draw_row(canvas, column, i, game.text, describe_outcome(round).text, false);
    }
}

static void draw_bests(Canvas *canvas, Box column, const json_t *bests) {
    draw_heading(canvas, column, "Best scores");
    for (int i = 0; i < min_int((int)json_array_size(bests), LIST_ROWS); i++) {
        const json_t *best = json_array_get(bests, (size_t)i);
        draw_row(canvas, column, i, json_field_text(best, "map"),
                 text_of("%d", json_field_int(best, "score")).text, false);
    }
}

static void open_profile(Menu *menu) {
    ProfilePage *page = menu_state(menu);
    page->identity_imports = menu->context->identity_imports;
    memcpy(page->typed_name, menu->context->preferences.name, NAME_CAPACITY);
    record_page_open(menu);
}

static void run_profile(Menu *menu) {
    ProfilePage *page = menu_state(menu);
    if (page->identity_imports != menu->context->identity_imports) {
        open_profile(menu);
    }
    Canvas *canvas = &menu->context->canvas;
    Box space = menu_wide_panel(menu);
    Box name = {space.x, space.y, space.width - 412, 40};
    Box button = {name.x + name.width + 6, space.y, 230, 40};
    if (space_is_narrow(space)) {
        name.width = space.width;
        button = (Box){space.x, space.y + 60, 230, 40};
    }
    name_field(menu, name, page->typed_name);
    if (form_button(&menu->form, button, "Achievements and skins")) {
        menu_open(menu, &SKINS_PAGE);
    }
    if (!menu->play) {
        Box identity = {button.x + 236, button.y, 170, 40};
        if (form_button(&menu->form, identity, "Identity")) {
            menu_open(menu, &IDENTITY_PAGE);
        }
    }
    colour_choice(menu, (Box){space.x, button.y + 60, 400, 40});
    Box lower = {space.x, button.y + 106, space.width, space.height - 106};
    const json_t *record = record_page_begin(menu, &page->base, lower);
    if (record) {
        draw_totals(canvas, column_of(canvas, lower, 0, 0.28f), record);
        draw_history(canvas, column_of(canvas, lower, 0.28f, 0.46f),
                     json_object_get(record, "history"));
        draw_bests(canvas, column_of(canvas, lower, 0.74f, 0.26f),
                   json_object_get(record, "bests"));
    }
    record_page_end(menu, &page->base);
}

static void draw_skin(Menu *menu, Box box, int achievement, bool unlocked) {
    Canvas *canvas = &menu->context->canvas;
    Preferences *own = &menu->context->preferences;
    int skin = achievement + 1;
    bool pressed = form_tile(&menu->form, box, ACHIEVEMENTS[achievement].title);
    if (pressed && unlocked) {
        bool takes_off = own->skin == skin;
        own->skin = takes_off ? 0 : skin;
        context_commit_preferences(menu->context);
    }
    vec4s colour = faded(FAINT_INK, 0.3f);
    const char *caption = "Locked";
    if (unlocked) {
        colour = colour_for_screen(snake_colour(achievement % COLOUR_COUNT), 1);
        caption = ACHIEVEMENTS[achievement].skin;
    }
    portrait_draw(canvas, (Box){box.x + 10, box.y + 8, 126, 36}, colour,
                  PLAIN_PATTERNS + achievement);
    bool is_worn = own->skin == skin;
    canvas_text(canvas, v2(box.x + box.width - 12, box.y + 24),
                (TextStyle){.size = 12,
                            .colour = is_worn ? GOLD : FAINT_INK,
                            .align = ALIGN_RIGHT,
                            .bold = is_worn},
                "%s", is_worn ? "Worn" : caption);
    canvas_text(canvas, v2(box.x + 12, box.y + 57),
                (TextStyle){.size = 14, .colour = unlocked ? GOLD : INK, .bold = true}, "%s%s",
                unlocked ? "★ " : "", ACHIEVEMENTS[achievement].title);
    canvas_text(canvas, v2(box.x + 12, box.y + 77),
                (TextStyle){.size = 11, .colour = FAINT_INK, .most_width = box.width - 16}, "%s",
                ACHIEVEMENTS[achievement].task);
}

static void run_skins(Menu *menu) {
    Box space = menu_wide_panel(menu);
    int columns = space_is_narrow(space) ? 2 : 3;
    float pitch = (space.width + 6) / (float)columns;
    for (int achievement = 0; achievement < ACHIEVEMENT_COUNT; achievement++) {
        div_t place = div(achievement, columns);
        draw_skin(menu,
                  (Box){space.x + pitch * (float)place.rem, space.y + 102 * (float)place.quot,
                        pitch - 6, 96},
                  achievement, menu->context->earned >> achievement & 1);
    }
    menu_foot_note(menu, 1, FAINT_INK,
                   "A skin shows from your next game, on any server, wherever you earned it.");
    menu_back_button(menu);
}

const Page LEADERBOARDS_PAGE = {.title = "Leaderboards",
                                .run = run_leaderboards,
                                .state_size = sizeof(LeaderboardsPage),
                                .open = record_page_open,
                                .update = record_page_update,
                                .close = record_page_close};
const Page PROFILE_PAGE = {.title = "Profile",
                           .run = run_profile,
                           .state_size = sizeof(ProfilePage),
                           .open = open_profile,
                           .update = record_page_update,
                           .close = record_page_close};
const Page SKINS_PAGE = {.title = "Achievements and skins", .run = run_skins};
