#include "ui/standings.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/palette.h"

enum { CORNER_ROWS = 6, RESULT_ROWS = 10 };

// The leaders. If the player is not among them, the player takes the last row.
typedef struct {
    int seats[RESULT_ROWS];
    int places[RESULT_ROWS];
    int count;
} Rows;

static Rows choose_rows(const Match *match, int own, int most) {
    int ids[WORLD_MOST_SNAKES];
    int players = match_standings(match, ids);
    Rows rows = {.count = min_int(players, most)};
    for (int place = 0; place < players; place++) {
        if (place < most || ids[place] == own) {
            rows.seats[min_int(place, most - 1)] = ids[place];
            rows.places[min_int(place, most - 1)] = place + 1;
        }
    }
    return rows;
}

// The place, colour and name. Returns the style for the row's numbers.
static TextStyle draw_player(Canvas *canvas, Box row, const Player *player, int place, bool own,
                             float name_width) {
    float size = 0.58f * row.height;
    float y = row.y + row.height / 2;
    TextStyle style = {size, own ? INK : FAINT_INK, ALIGN_RIGHT, own};
    if (own) {
        canvas_box(canvas, row, 7, faded(INK, 0.14f));
    }
    canvas_text(canvas, v2(row.x + 1.8f * size, y), style, "%d", place);
    canvas_disc(canvas, v2(row.x + 2.65f * size, y), 0.36f * size,
                colour_for_screen(snake_colour(player->profile.colour), 1));
    float x = row.x + 3.5f * size;
    x += canvas_text(canvas, v2(x, y), (TextStyle){size, style.colour, ALIGN_LEFT, own, name_width},
                     "%s", player->profile.name);
    if (player->profile.bot) {
        canvas_text(canvas, v2(x + 5, y + 1), (TextStyle){0.68f * size, faded(FAINT_INK, 0.55f)},
                    "bot");
    }
    return style;
}

void standings_draw_corner(Canvas *canvas, const Match *match, int own) {
    const float row_height = 25;
    Rows rows = choose_rows(match, own, CORNER_ROWS);
    Box panel = {canvas->width - 16 - 236, 16, 236, row_height * (float)rows.count + 14};
    canvas_box(canvas, panel, 12, PANEL);
    for (int i = 0; i < rows.count; i++) {
        const Player *player = &match->players[rows.seats[i]];
        Box row = {panel.x + 6, panel.y + 7 + row_height * (float)i, panel.width - 12, row_height};
        TextStyle style =
            draw_player(canvas, row, player, rows.places[i], rows.seats[i] == own, 104);
        canvas_text(canvas, v2(row.x + row.width - 8, row.y + row_height / 2), style, "%d",
                    player->tally.score);
    }
}

void standings_draw_results(Canvas *canvas, const Match *match, int own, int seconds_left) {
    static const char *const HEADINGS[] = {"Score", "Kills", "Deaths", "Longest"};
    const float row_height = 29;
    const float column_width = 60;
    Rows rows = choose_rows(match, own, RESULT_ROWS);
    if (rows.count == 0) {
        return;
    }
    Box panel = {.x = 24, .width = 500, .height = row_height * (float)rows.count + 140};
    panel.y = (canvas->height - panel.height) / 2;
    float middle = panel.x + panel.width / 2;
    float first_column = panel.x + panel.width - 24 - 3 * column_width;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.25f));
    const Profile *winner = &match->players[rows.seats[0]].profile;
    TextStyle title = {28, colour_for_screen(snake_colour(winner->colour), 1), ALIGN_CENTRE, true,
                       460};
    canvas_text(canvas, v2(middle, panel.y + 38), title,
                rows.seats[0] == own ? "You win!" : "%s wins", winner->name);
    for (int column = 0; column < COUNT_OF(HEADINGS); column++) {
        canvas_text(canvas, v2(first_column + column_width * (float)column, panel.y + 78),
                    (TextStyle){12, FAINT_INK, ALIGN_RIGHT}, "%s", HEADINGS[column]);
    }
    for (int i = 0; i < rows.count; i++) {
        const Player *player = &match->players[rows.seats[i]];
        Box row = {panel.x + 12, panel.y + 92 + row_height * (float)i, panel.width - 24,
                   row_height};
        TextStyle style =
            draw_player(canvas, row, player, rows.places[i], rows.seats[i] == own, 150);
        const int numbers[] = {player->tally.score, player->tally.kills, player->tally.deaths,
                               player->tally.longest};
        for (int column = 0; column < COUNT_OF(numbers); column++) {
            canvas_text(canvas,
                        v2(first_column + column_width * (float)column, row.y + row_height / 2),
                        style, "%d", numbers[column]);
        }
    }
    canvas_text(canvas, v2(middle, panel.y + panel.height - 24),
                (TextStyle){15, FAINT_INK, ALIGN_CENTRE}, "Next round in %d", seconds_left);
}
