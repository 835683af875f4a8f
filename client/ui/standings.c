#include "ui/standings.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/palette.h"
#include "system/files.h"
#include "ui/portrait.h"

enum { CORNER_ROWS = 6, RESULT_ROWS = 8, TABLE_ROWS = 14 };

// The leaders. If the player is not among them, the player takes the last row.
typedef struct {
    int seats[TABLE_ROWS];
    int places[TABLE_ROWS];
    int count;
    // The best of each team, or else the best players.
    int leaders[MOST_TEAMS];
    int leader_places[MOST_TEAMS];
    int leader_count;
} Rows;

static Rows choose_rows(const Match *match, int own, int most) {
    int ids[WORLD_MOST_SNAKES];
    int players = match_standings(match, ids);
    Rows rows = {.count = min_int(players, most)};
    for (int place = 0, sides = 0, shared = 0; place < players; place++) {
        int before = ids[max_int(place - 1, 0)];
        Tally ahead = match_side_tally(match, before);
        Tally tally = match_side_tally(match, ids[place]);
        bool new_side = place == 0 || !world_are_allies(&match->world, before, ids[place]);
        sides += new_side;
        shared =
            place > 0 && match_compare_tallies(match->mode, &ahead, &tally) == 0 ? shared : sides;
        if (new_side && sides <= MOST_TEAMS) {
            rows.leaders[rows.leader_count] = ids[place];
            rows.leader_places[rows.leader_count++] = shared;
        }
        if (place < most || ids[place] == own) {
            rows.seats[min_int(place, most - 1)] = ids[place];
            rows.places[min_int(place, most - 1)] = shared;
        }
    }
    return rows;
}

// The place, colour and name. Returns the style for the row's numbers.
static TextStyle draw_player(Canvas *canvas, Box row, const Match *match, int seat, int place,
                             bool own, float name_width) {
    const Player *player = &match->players[seat];
    float size = 0.58f * row.height;
    float y = row.y + row.height / 2;
    TextStyle style = {size, own ? INK : FAINT_INK, ALIGN_RIGHT, own};
    if (own) {
        canvas_box(canvas, row, 7, faded(INK, 0.14f));
    }
    TextStyle number = style;
    number.size *= place > 99 ? 0.72f : 1;
    canvas_text(canvas, v2(row.x + 1.8f * size, y), number, "%d", place);
    canvas_disc(canvas, v2(row.x + 2.65f * size, y), 0.36f * size,
                colour_for_screen(player_colour(match, seat), 1));
    float x = row.x + 3.5f * size;
    x += canvas_text(canvas, v2(x, y), (TextStyle){size, style.colour, ALIGN_LEFT, own, name_width},
                     "%s", player->profile.name);
    if (player->profile.bot) {
        canvas_text(canvas, v2(x + 5, y + 1), (TextStyle){0.68f * size, faded(FAINT_INK, 0.55f)},
                    "bot");
    }
    return style;
}

static void draw_team_scores(Canvas *canvas, const Match *match, const Rows *rows, Box row) {
    for (int i = 0; i < rows->leader_count; i++) {
        int team = match->world.teams[rows->leaders[i]];
        float x = row.x + row.width * ((float)i + 0.5f) / (float)rows->leader_count;
        canvas_text(canvas, v2(x, row.y + row.height / 2),
                    (TextStyle){rows->leader_count > 3 ? 15 : 19,
                                colour_for_screen(player_colour(match, rows->leaders[i]), 1),
                                ALIGN_CENTRE, true},
                    "%d", match->team_scores[team]);
    }
}

void standings_draw_corner(Canvas *canvas, const Match *match, int own) {
    const float row_height = 25;
    bool small = canvas_is_small(canvas);
    int team_rows = match->options.teams > 0;
    Rows rows = choose_rows(match, own, (small ? CORNER_ROWS / 2 : CORNER_ROWS) - team_rows);
    float width = fminf(small ? 200 : 236, canvas->width - 234);
    Box panel = {canvas->width - 16 - width, 16, width,
                 row_height * (float)(rows.count + team_rows) + 14};
    canvas_box(canvas, panel, 12, PANEL);
    if (team_rows) {
        draw_team_scores(canvas, match, &rows, (Box){panel.x, panel.y + 7, width, row_height});
    }
    for (int i = 0; i < rows.count; i++) {
        const Player *player = &match->players[rows.seats[i]];
        Box row = {panel.x + 6, panel.y + 7 + row_height * (float)(i + team_rows), panel.width - 12,
                   row_height};
        TextStyle style =
            draw_player(canvas, row, match, rows.seats[i], rows.places[i], rows.seats[i] == own,
                        width - (player->profile.bot ? 132 : 106));
        bool out = match_rules(match)->one_life && !match->world.snakes[rows.seats[i]].alive;
        style.colour = faded(style.colour, out ? 0.5f : 1);
        if (out && !match_rules(match)->points_to_win) {
            canvas_text(canvas, v2(row.x + row.width - 8, row.y + row_height / 2),
                        (TextStyle){11, faded(FAINT_INK, 0.6f), ALIGN_RIGHT},
                        player->tally.lasted ? "out" : "next");
            continue;
        }
        canvas_text(canvas, v2(row.x + row.width - 8, row.y + row_height / 2), style, "%d",
                    player->tally.score);
    }
}

static const float ROW_HEIGHT = 27;

static float table_width(const Canvas *canvas) {
    return fminf(470, canvas->width - 16);
}

static void draw_rows(Canvas *canvas, const Match *match, const Rows *rows, int own, vec2s corner) {
    bool one_life = match_rules(match)->one_life && !match_rules(match)->points_to_win;
    const char *const headings[] = {"Score", "Caught", one_life ? "Seconds" : "Deaths", "Longest"};
    const float column_width = canvas_is_narrow(canvas) ? 50 : 58;
    float first_column = corner.x + table_width(canvas) - 24 - 3 * column_width;
    for (int column = 0; column < COUNT_OF(headings); column++) {
        canvas_text(canvas, v2(first_column + column_width * (float)column, corner.y),
                    (TextStyle){11, FAINT_INK, ALIGN_RIGHT}, "%s", headings[column]);
    }
    for (int i = 0; i < rows->count; i++) {
        const Tally *tally = &match->players[rows->seats[i]].tally;
        Box row = {corner.x + 12, corner.y + 14 + ROW_HEIGHT * (float)i, table_width(canvas) - 24,
                   ROW_HEIGHT};
        TextStyle style =
            draw_player(canvas, row, match, rows->seats[i], rows->places[i], rows->seats[i] == own,
                        table_width(canvas) - 62 - 4.7f * column_width);
        const int numbers[] = {tally->score, tally->kills,
                               one_life ? tally->lasted / match_ticks_per_second(match)
                                        : tally->deaths,
                               tally->longest};
        for (int column = 0; column < COUNT_OF(numbers); column++) {
            canvas_text(canvas,
                        v2(first_column + column_width * (float)column, row.y + ROW_HEIGHT / 2),
                        style, "%d", numbers[column]);
        }
    }
}

static int rows_that_fit(const Canvas *canvas, float other_height, int most) {
    return min_int((int)((canvas->height - 16 - other_height) / ROW_HEIGHT), most);
}

void standings_draw_table(Canvas *canvas, const Match *match, int own) {
    Rows rows = choose_rows(match, own, rows_that_fit(canvas, 52, TABLE_ROWS));
    float height = ROW_HEIGHT * (float)rows.count + 52;
    Box panel = {(canvas->width - table_width(canvas)) / 2, (canvas->height - height) / 2,
                 table_width(canvas), height};
    canvas_box(canvas, panel, 16, faded(PANEL, 1.3f));
    draw_rows(canvas, match, &rows, own, v2(panel.x, panel.y + 24));
}

void standings_draw_step(Canvas *canvas, vec2s foot, int step, int place, const Profile *profile,
                         vec4s colour, const char *label) {
    static const float SHIFTS[PODIUM_STEPS] = {0, -138, 138};
    float height = 72 - 18 * (float)place;
    vec2s top = v2(foot.x + SHIFTS[step], foot.y - height);
    canvas_box(canvas, (Box){top.x - 66, top.y, 132, height}, 8,
               faded(place ? INK : GOLD, place ? 0.16f : 0.4f));
    canvas_text(canvas, v2(top.x, top.y + height / 2),
                (TextStyle){26, place ? INK : GOLD, ALIGN_CENTRE, true}, "%d", place + 1);
    portrait_draw(canvas, (Box){top.x - 48, top.y - 30, 96, 28}, colour, pattern_of(profile));
    canvas_text(canvas, v2(top.x, top.y - 44), (TextStyle){14, colour, ALIGN_CENTRE, true, 132},
                "%s", label);
}

static void draw_podium(Canvas *canvas, const Match *match, const Rows *rows, vec2s foot) {
    for (int i = 0; i < min_int(rows->leader_count, PODIUM_STEPS); i++) {
        int seat = rows->leaders[i];
        standings_draw_step(canvas, foot, i, rows->leader_places[i] - 1,
                            &match->players[seat].profile,
                            colour_for_screen(player_colour(match, seat), 1),
                            path_of(match->options.teams ? "%s · %d" : "%s",
                                    team_or_player_name(match, seat), match_side_score(match, seat))
                                .text);
    }
}

void standings_draw_results(Canvas *canvas, const Match *match, int own, int seconds_left) {
    bool small = canvas_is_small(canvas);
    float heading = small ? 72 : 224;
    Rows rows = choose_rows(match, own, rows_that_fit(canvas, heading + 60, RESULT_ROWS));
    if (rows.count == 0 || match->round == 0) {
        canvas_pill(canvas, canvas->height / 2, (TextStyle){20, INK, .bold = true},
                    "Waiting for another player…");
        return;
    }
    Box panel = {.x = small ? 8 : 24,
                 .width = table_width(canvas),
                 .height = ROW_HEIGHT * (float)rows.count + heading + 60};
    panel.y = (canvas->height - panel.height) / 2;
    float middle = panel.x + panel.width / 2;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.25f));
    int winner = rows.leaders[0];
    TextStyle title = {28, colour_for_screen(player_colour(match, winner), 1), ALIGN_CENTRE, true,
                       table_width(canvas) - 40};
    bool won = own != SNAKE_NONE && world_are_allies(&match->world, own, winner);
    Path verdict =
        path_of(won ? (match->options.teams ? "Your team wins!" : "You win!") : "%s wins",
                team_or_player_name(match, winner));
    bool drawn = rows.leader_count > 1 && rows.leader_places[1] == 1;
    title.colour = drawn ? INK : title.colour;
    canvas_text(canvas, v2(middle, panel.y + 36), title, "%s", drawn ? "A draw" : verdict.text);
    if (!small) {
        draw_podium(canvas, match, &rows, v2(middle, panel.y + 200));
    }
    draw_rows(canvas, match, &rows, own, v2(panel.x, panel.y + heading));
    canvas_text(canvas, v2(middle, panel.y + panel.height - 24),
                (TextStyle){15, FAINT_INK, ALIGN_CENTRE},
                seconds_left ? "Next round in %d" : "Waiting for another player…", seconds_left);
}
