// The pages that show what a server keeps: leaderboards, and the player's own profile and skins.
#include "menu/pages.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "menu/record_page.h"
#include "player_data/identity.h"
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
    // The context's count when the page was filled in.
    int identity_imports;
} ProfilePage;

static void draw_heading(Canvas *canvas, Box column, const char *text) {
    canvas_text(canvas, v2(column.x, column.y + 12),
                (TextStyle){15, GOLD, .bold = true, .most_width = column.width}, "%s", text);
}

static void draw_row(Canvas *canvas, Box column, int row, const char *left, const char *right,
                     bool own) {
    float y = column.y + 42 + ROW_HEIGHT * (float)row;
    canvas_box(canvas, (Box){column.x - 4, y - ROW_HEIGHT / 2, column.width + 8, ROW_HEIGHT}, 5,
               faded(INK, own ? 0.16f : 0.05f * (float)(row % 2 == 0)));
    float taken = canvas_text(canvas, v2(column.x + column.width, y),
                              (TextStyle){13, INK, ALIGN_RIGHT, own}, "%s", right);
    canvas_text(canvas, v2(column.x, y),
                (TextStyle){13, own ? INK : FAINT_INK, ALIGN_LEFT, own,
                            fmaxf(column.width - taken - 8, 20)},
                "%s", left);
}

// A narrow space has them one under another, so each starts below what has been drawn.
static Box column_of(const Canvas *canvas, Box space, float start, float share) {
    if (space_is_narrow(space)) {
        return (Box){space.x + 4, start > 0 ? canvas->lowest + 14 : space.y, space.width - 8};
    }
    return (Box){space.x + 4 + start * (space.width + 16), space.y, share * (space.width + 16) - 24,
                 space.height};
}

static void run_leaderboards(Menu *menu) {
    static const char *const BOARDS[][3] = {
        {"rating", "Survival rating", "Two people in a public round of survival are both rated."},
        {"score", "All points", "Finish a round to be the first."},
        {"map", "Best: ", "Finish a round on this map to be the first."},
        {"quests", "Quests solved", "Solve a quest to be the first."},
        {"territory", "Territory wins", "Win a round of territory to be the first."},
        {"trails", "Trails wins", "Win a round of trails to be the first."},
        {"cutting", "Wins with cutting", "Win a round with cutting on to be the first."},
        {"handed-fruit", "Wins with fruit", "Win a round with handed fruit to be the first."},
        {"teams", "Team wins", "Win a round in a team to be the first."},
        {"bots", "Ladder of bots", "Bots that keep a key are rated here."}};
    LeaderboardsPage *own = menu_state(menu);
    RecordPage *page = &own->base;
    Canvas *canvas = &menu->context->canvas;
    Box space = menu_wide_panel(menu);
    const json_t *record = record_page_begin(menu, page, space);
    char name[NAME_CAPACITY];
    identity_name(&menu->context->keys, &menu->context->preferences, name);
    int first = own->list_page * BOARDS_PER_PAGE;
    int count = min_int(COUNT_OF(BOARDS) - first, BOARDS_PER_PAGE);
    for (int i = first; record && i < first + count; i++) {
        Box column = column_of(canvas, space, (float)(i - first) / (float)count, 1 / (float)count);
        const json_t *board =
            json_object_get(json_object_get(record, "leaderboards"), BOARDS[i][0]);
        draw_heading(
            canvas, column,
            path_of("%s%s", BOARDS[i][1], i == 2 ? json_field_text(record, "map") : "").text);
        int row = 0;
        for (; row < min_int((int)json_array_size(board), LIST_ROWS); row++) {
            const json_t *entry = json_array_get(board, (size_t)row);
            if (own->list_page && json_field_int(entry, "value") == 0) {
                break;
            }
            draw_row(canvas, column, row,
                     path_of("%d  %s", row + 1, json_field_text(entry, "name")).text,
                     path_of("%d", json_field_int(entry, "value")).text,
                     strcmp(json_field_text(entry, "name"), name) == 0);
        }
        canvas_prose(canvas, v2(column.x, column.y + 44),
                     (TextStyle){13, faded(FAINT_INK, 0.7f), .most_width = column.width},
                     row ? "" : BOARDS[i][2]);
    }
    record_page_end(menu, page);
    menu_pager(menu, &own->list_page, COUNT_OF(BOARDS), BOARDS_PER_PAGE);
}

static void draw_totals(Canvas *canvas, Box column, const json_t *record) {
    static const char *const TOTALS[][2] = {
        {"rating", "Rating"},       {"rank", "Rank"},     {"ranked_rounds", "Ranked rounds"},
        {"rounds", "Rounds"},       {"wins", "Wins"},     {"score", "Points"},
        {"kills", "Snakes caught"}, {"deaths", "Deaths"}, {"longest", "Longest"}};
    draw_heading(canvas, column, "Totals");
    for (int i = 0; i < COUNT_OF(TOTALS); i++) {
        bool known = json_is_number(json_object_get(record, TOTALS[i][0]));
        draw_row(canvas, column, i, TOTALS[i][1],
                 known ? path_of("%d", json_field_int(record, TOTALS[i][0])).text : "none yet",
                 false);
    }
}

static void draw_history(Canvas *canvas, Box column, const json_t *history) {
    draw_heading(canvas, column, "Latest rounds");
    for (int i = 0; i < min_int((int)json_array_size(history), LIST_ROWS); i++) {
        const json_t *round = json_array_get(history, (size_t)i);
        bool rated = json_is_number(json_object_get(round, "rating_change"));
        int score = json_field_int(round, "score");
        Path gain = rated ? path_of("rating %+d", json_field_int(round, "rating_change"))
                          : path_of("%d point%s", score, plural_ending(score));
        Path outcome = path_of("%d of %d · %s", json_field_int(round, "place"),
                               json_field_int(round, "players"), gain.text);
        draw_row(
            canvas, column, i,
            path_of("%s, %s", json_field_text(round, "map"), json_field_text(round, "mode")).text,
            outcome.text, false);
    }
}

static void draw_bests(Canvas *canvas, Box column, const json_t *bests) {
    draw_heading(canvas, column, "Best scores");
    for (int i = 0; i < min_int((int)json_array_size(bests), LIST_ROWS); i++) {
        const json_t *best = json_array_get(bests, (size_t)i);
        draw_row(canvas, column, i, json_field_text(best, "map"),
                 path_of("%d", json_field_int(best, "score")).text, false);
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
    Box name = {space.x, space.y, space.width - (space_is_narrow(space) ? 0 : 412), 40};
    name_field(menu, name, page->typed_name);
    Box button = space_is_narrow(space) ? (Box){space.x, space.y + 60, 230, 40}
                                        : (Box){name.x + name.width + 6, space.y, 230, 40};
    if (form_button(&menu->form, button, "Achievements and skins")) {
        menu_open(menu, &SKINS_PAGE);
    }
    if (!menu->play &&
        form_button(&menu->form, (Box){button.x + 236, button.y, 170, 40}, "Identity")) {
        menu_open(menu, &IDENTITY_PAGE);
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
    bool focused = false;
    if (form_tile(&menu->form, box, &focused) && unlocked) {
        own->skin = own->skin == achievement + 1 ? 0 : achievement + 1;
        context_commit_preferences(menu->context);
    }
    vec4s colour = unlocked ? colour_for_screen(snake_colour(achievement % COLOUR_COUNT), 1)
                            : faded(FAINT_INK, 0.3f);
    portrait_draw(canvas, (Box){box.x + 10, box.y + 8, 126, 36}, colour,
                  PLAIN_PATTERNS + achievement);
    canvas_text(canvas, v2(box.x + box.width - 12, box.y + 24),
                (TextStyle){12, own->skin == achievement + 1 ? GOLD : FAINT_INK, ALIGN_RIGHT,
                            own->skin == achievement + 1},
                "%s",
                own->skin == achievement + 1
                    ? "Worn"
                    : (unlocked ? ACHIEVEMENTS[achievement].skin : "Locked"));
    canvas_text(canvas, v2(box.x + 12, box.y + 57),
                (TextStyle){14, unlocked ? GOLD : INK, .bold = true}, "%s%s", unlocked ? "★ " : "",
                ACHIEVEMENTS[achievement].title);
    canvas_text(canvas, v2(box.x + 12, box.y + 77),
                (TextStyle){11, FAINT_INK, .most_width = box.width - 16}, "%s",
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

const Page LEADERBOARDS_PAGE = {"Leaderboards",   run_leaderboards,   sizeof(LeaderboardsPage),
                                record_page_open, record_page_update, record_page_close};
const Page PROFILE_PAGE = {"Profile",    run_profile,        sizeof(ProfilePage),
                           open_profile, record_page_update, record_page_close};
const Page SKINS_PAGE = {"Achievements and skins", run_skins};
