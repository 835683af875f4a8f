// The pages that show what a server keeps: leaderboards, and the player's own profile and skins.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "menu/record_page.h"
#include "player_data/identity.h"
#include "protocol/statistics.h"
#include "system/text.h"
#include "system/translate.h"
#include "ui/portrait.h"

enum { LIST_ROWS = 10, BOARDS_PER_PAGE = 4 };

typedef struct {
    RecordPage base;
    int list_page;
} LeaderboardsPage;

typedef struct {
    RecordPage base;
    char typed_name[NAME_CAPACITY];
    // The context had this count when the page was filled in.
    int identity_changes;
} ProfilePage;

static void begin_list(Canvas *canvas, Box *column, const char *heading) {
    cut_top(column, GAP, 0);
    cut_heading(canvas, column, heading);
}

// A list with no rows says what will fill it.
static void end_list(Canvas *canvas, Box *column, int rows, const char *when_empty) {
    canvas_wrapped(canvas, column, small_text(), GAP, rows ? "" : when_empty);
}

static void draw_leaderboard(Canvas *canvas, Box *column, const Statistic *statistic,
                             const json_t *record, const char *own_name) {
    Text heading = text_of("%s", translated(statistic->board.title));
    if (statistic->source == SOURCE_MAP_BEST) {
        // Translators: This heads the best scores on a map.
        heading = text_of(_("Best: %s"), translated_map_text(json_field_text(record, "map")));
    }
    begin_list(canvas, column, heading.text);
    const json_t *board = json_object_get(json_object_get(record, "leaderboards"), statistic->name);
    int row = 0;
    for (; row < min_int((int)json_array_size(board), LIST_ROWS); row++) {
        const json_t *entry = json_array_get(board, (size_t)row);
        const char *name = json_field_text(entry, "name");
        int value = json_field_int(entry, "value");
        if (value == 0 && !statistic->board.shows_zero) {
            break;
        }
        record_page_draw_row(canvas, column, text_of("%d  %s", row + 1, name).text,
                             text_of("%d", value).text, strcmp(name, own_name) == 0);
    }
    end_list(canvas, column, row, translated(statistic->board.when_empty));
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
    Box *space = menu_card(menu, WIDE_CARD, LIST_CARD);
    record_page_choose_server(menu, &page->base, space);
    const json_t *record = record_page_begin(menu, &page->base, space);
    if (record) {
        char own_name[NAME_CAPACITY];
        identity_name(&menu->context->keys, &menu->context->preferences, own_name);
        int first = page->list_page * BOARDS_PER_PAGE;
        int shown = min_int(board_count - first, BOARDS_PER_PAGE);
        Columns columns = columns_begin(space, BOARDS_PER_PAGE, 185, WIDE_GAP);
        for (int i = 0; i < shown; i++) {
            draw_leaderboard(canvas, column_at(&columns, i % columns.count), boards[first + i],
                             record, own_name);
        }
        columns_end(&columns);
    }
    menu_back_button(menu);
    menu_pager(menu, &page->list_page, board_count, BOARDS_PER_PAGE);
}

static void draw_totals(Canvas *canvas, Box *column, const json_t *record) {
    begin_list(canvas, column, _("Totals"));
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (!statistic->label) {
            continue;
        }
        Text value = text_of(_("none yet"));
        if (json_is_number(json_object_get(record, statistic->name))) {
            value = text_of("%d", json_field_int(record, statistic->name));
        }
        record_page_draw_row(canvas, column, translated(statistic->label), value.text, false);
    }
    cut_top(column, GAP, 0);
}

static Text describe_outcome(const json_t *round) {
    int place = json_field_int(round, "place");
    int players = json_field_int(round, "players");
    if (json_is_number(json_object_get(round, "rating_change"))) {
        // Translators: These are the place, the number of players and the change in rating.
        return text_of(_("%d of %d · rating %+d"), place, players,
                       json_field_int(round, "rating_change"));
    }
    int score = json_field_int(round, "score");
    // Translators: These are the place, the number of players and the score.
    return text_of(ngettext("%d of %d · %d point", "%d of %d · %d points", score), place, players,
                   score);
}

// A newer server may have a mode that this game does not know.
static const char *title_of_mode(const char *name) {
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        if (strcmp(MODE_NAMES[mode], name) == 0) {
            return translated(MODE_RULES[mode]->title);
        }
    }
    return name;
}

static void draw_history(Canvas *canvas, Box *column, const json_t *history) {
    int rows = min_int((int)json_array_size(history), LIST_ROWS);
    begin_list(canvas, column, _("Latest rounds"));
    for (int i = 0; i < rows; i++) {
        const json_t *round = json_array_get(history, (size_t)i);
        Text game = text_of("%s, %s", translated_map_text(json_field_text(round, "map")),
                            title_of_mode(json_field_text(round, "mode")));
        record_page_draw_row(canvas, column, game.text, describe_outcome(round).text, false);
    }
    end_list(canvas, column, rows, _("Finish a round, and it will be here."));
}

static void draw_bests(Canvas *canvas, Box *column, const json_t *bests) {
    int rows = min_int((int)json_array_size(bests), LIST_ROWS);
    begin_list(canvas, column, _("Best scores"));
    for (int i = 0; i < rows; i++) {
        const json_t *best = json_array_get(bests, (size_t)i);
        record_page_draw_row(canvas, column, translated_map_text(json_field_text(best, "map")),
                             text_of("%d", json_field_int(best, "score")).text, false);
    }
    end_list(canvas, column, rows, _("Your best score on each map will be here."));
}

static void open_profile(Menu *menu) {
    ProfilePage *page = menu_state(menu);
    page->identity_changes = menu->context->identity_changes;
    memcpy(page->typed_name, menu->context->preferences.name, NAME_CAPACITY);
    record_page_open(menu);
}

static void run_profile(Menu *menu) {
    ProfilePage *page = menu_state(menu);
    if (page->identity_changes != menu->context->identity_changes) {
        open_profile(menu);
    }
    Canvas *canvas = &menu->context->canvas;
    Form *form = &menu->form;
    Columns columns =
        columns_begin(menu_card(menu, WIDE_CARD, LIST_CARD + 80), 2, 300, WIDE_GAP + GAP);
    Box *left = column_at(&columns, 0);
    bool is_named = name_field(menu, left, page->typed_name);
    colour_choice(menu, left);
    Box row = form_row(form, left);
    Box identity = cut_right(&row, form_button_width(form, _("Identity")), GAP);
    page_button(menu, row, (PageLink){_("Achievements and skins"), &SKINS_PAGE});
    page_button(menu, identity, (PageLink){_("Identity"), &IDENTITY_PAGE});
    Box *right = column_at(&columns, 1);
    record_page_choose_server(menu, &page->base, right);
    const json_t *record = record_page_begin(menu, &page->base, right);
    if (record) {
        draw_totals(canvas, left, record);
        draw_history(canvas, right, json_object_get(record, "history"));
        draw_bests(canvas, right, json_object_get(record, "bests"));
    }
    columns_end(&columns);
    menu_back_button(menu);
    // Leaving the field puts a phone's keyboard away, so that the server's answer can be seen.
    if (is_named && menu->context->controls.touch.is_in_use) {
        form->focus++;
    }
}

// It leaves room for the star of a skin that has been earned.
static float skin_height(Canvas *canvas, float tile_width, int achievement) {
    float width = tile_inside((Box){.width = tile_width}).width;
    Text title = text_of("★ %s", translated(ACHIEVEMENTS[achievement].title));
    return 2 * GAP + 35 + canvas_label_height(canvas, width, in_bold(plain_text()), title.text) +
           canvas_wrapped_height(canvas, width, small_text(),
                                 translated(ACHIEVEMENTS[achievement].task));
}

static void draw_skin(Menu *menu, Box box, int achievement, bool unlocked) {
    Canvas *canvas = &menu->context->canvas;
    Preferences *own = &menu->context->preferences;
    int skin = achievement + 1;
    bool pressed = form_tile(&menu->form, box, translated(ACHIEVEMENTS[achievement].title));
    if (pressed && unlocked) {
        bool takes_off = own->skin == skin;
        own->skin = takes_off ? 0 : skin;
        context_commit_preferences(menu->context);
    }
    vec4s colour = faded(CREASE, 0.6f);
    const char *caption = _("Locked");
    if (unlocked) {
        colour = colour_for_screen(snake_colour(achievement % COLOUR_COUNT), 1);
        caption = translated(ACHIEVEMENTS[achievement].skin);
    }
    Box inside = box_inset(tile_inside(box), 0, GAP);
    Box top = cut_top(&inside, 32, 2);
    bool is_worn = own->skin == skin;
    cut_right_label(canvas, &top, is_worn ? in_bold(in_colour(small_text(), INK)) : small_text(),
                    // Translators: The player's snake has this skin on.
                    is_worn ? _("Worn") : caption);
    Box picture = cut_left(&top, 112, 0);
    portrait_draw(canvas, box_centred(picture, picture.width, picture.width / 3.5f), colour,
                  PLAIN_PATTERNS + achievement);
    cut_top_label(
        canvas, &inside, in_bold(plain_text()),
        text_of("%s%s", unlocked ? "★ " : "", translated(ACHIEVEMENTS[achievement].title)).text);
    canvas_wrapped(canvas, &inside, small_text(), 0, translated(ACHIEVEMENTS[achievement].task));
}

static void run_skins(Menu *menu) {
    Box *space = menu_card(menu, WIDE_CARD, FITTED_CARD);
    cut_paragraph(menu->form.canvas, space, small_text(),
                  _("A skin shows on any server, wherever you earned it."));
    Grid grid = grid_of(space, space->width < 500 ? 180 : 230, 0, GAP);
    float width = (space->width + GAP) / (float)grid.columns - GAP;
    for (int achievement = 0; achievement < ACHIEVEMENT_COUNT; achievement++) {
        grid.height = fmaxf(grid.height, skin_height(menu->form.canvas, width, achievement));
    }
    for (int achievement = 0; achievement < ACHIEVEMENT_COUNT; achievement++) {
        draw_skin(menu, cut_cell(&grid), achievement, menu->context->earned >> achievement & 1);
    }
    menu_back_button(menu);
}

const Page LEADERBOARDS_PAGE = {.title = N_("Leaderboards"),
                                .run = run_leaderboards,
                                .state_size = sizeof(LeaderboardsPage),
                                .open = record_page_open,
                                .update = record_page_update,
                                .close = record_page_close};
const Page PROFILE_PAGE = {.title = N_("Profile"),
                           .run = run_profile,
                           .state_size = sizeof(ProfilePage),
                           .open = open_profile,
                           .update = record_page_update,
                           .close = record_page_close};
const Page SKINS_PAGE = {.title = N_("Achievements and skins"), .run = run_skins};
