#include "ui/standings.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/palette.h"
#include "ui/portrait.h"

#include <string.h>

enum { CORNER_ROWS = 6, RESULT_ROWS = 8, TABLE_ROWS = 14, WINS_ROWS = 6, PODIUM_STEPS = 3 };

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
    int sides = 0;
    // Sides that are level share a place.
    int shared = 0;
    for (int place = 0; place < players; place++) {
        int before = ids[max_int(place - 1, 0)];
        Tally ahead = match_side_tally(match, before);
        Tally tally = match_side_tally(match, ids[place]);
        bool new_side = place == 0 || !world_are_allies(&match->world, before, ids[place]);
        if (new_side) {
            sides++;
        }
        if (place == 0 || match_compare_tallies(match->mode, &ahead, &tally) != 0) {
            shared = sides;
        }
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

// Draws the place, colour and name. Returns the style for the row's numbers.
static TextStyle draw_player(Canvas *canvas, Box row, const Match *match, int seat, int place,
                             bool own, float name_width) {
    const Player *player = &match->players[seat];
    float size = 0.58f * row.height;
    float y = row.y + row.height / 2;
    TextStyle style = {
        .size = size, .colour = own ? INK : FAINT_INK, .align = ALIGN_RIGHT, .bold = own};
    if (own) {
        canvas_box(canvas, row, 7, faded(INK, 0.14f));
    }
    TextStyle number = style;
    if (place > 99) {
        number.size *= 0.72f;
    }
    canvas_text(canvas, v2(row.x + 1.8f * size, y), number, "%d", place);
    canvas_disc(canvas, v2(row.x + 2.65f * size, y), 0.36f * size,
                colour_for_screen(player_colour(match, seat), 1));
    float x = row.x + 3.5f * size;
    x += canvas_text(
        canvas, v2(x, y),
        (TextStyle){.size = size, .colour = style.colour, .bold = own, .most_width = name_width},
        "%s", player->profile.name);
    if (player->profile.bot) {
        canvas_text(canvas, v2(x + 5, y + 1),
                    (TextStyle){.size = 0.68f * size, .colour = faded(FAINT_INK, 0.55f)}, "bot");
    }
    return style;
}

static void draw_team_scores(Canvas *canvas, const Match *match, const Rows *rows, Box row) {
    for (int i = 0; i < rows->leader_count; i++) {
        int team = match->world.teams[rows->leaders[i]];
        float x = row.x + row.width * ((float)i + 0.5f) / (float)rows->leader_count;
        canvas_text(
            canvas, v2(x, row.y + row.height / 2),
            (TextStyle){.size = rows->leader_count > 3 ? 15 : 19,
                        .colour = colour_for_screen(player_colour(match, rows->leaders[i]), 1),
                        .align = ALIGN_CENTRE,
                        .bold = true},
            "%d", match->team_scores[team]);
    }
}

void standings_draw_corner(Canvas *canvas, const Match *match, int own) {
    const float row_height = 25;
    bool small = canvas_is_small(canvas);
    int team_rows = match->options.teams ? 1 : 0;
    Rows rows = choose_rows(match, own, (small ? CORNER_ROWS / 2 : CORNER_ROWS) - team_rows);
    if (rows.count == 0) {
        return;
    }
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
        if (out) {
            style.colour = faded(style.colour, 0.5f);
        }
        if (out && !match_rules(match)->points_to_win) {
            canvas_text(
                canvas, v2(row.x + row.width - 8, row.y + row_height / 2),
                (TextStyle){.size = 11, .colour = faded(FAINT_INK, 0.6f), .align = ALIGN_RIGHT},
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
                    (TextStyle){.size = 11, .colour = FAINT_INK, .align = ALIGN_RIGHT}, "%s",
                    headings[column]);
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
    if (rows.count == 0) {
        return;
    }
    float height = ROW_HEIGHT * (float)rows.count + 52;
    Box panel = {(canvas->width - table_width(canvas)) / 2, (canvas->height - height) / 2,
                 table_width(canvas), height};
    canvas_box(canvas, panel, 16, faded(PANEL, 1.3f));
    draw_rows(canvas, match, &rows, own, v2(panel.x, panel.y + 24));
}

// The first step is in the middle, over `foot`. A place of 0 is the highest.
static void draw_step(Canvas *canvas, vec2s foot, int step, int place, const Profile *profile,
                      vec4s colour, const char *label) {
    static const float SHIFTS[PODIUM_STEPS] = {0, -138, 138};
    float height = 72 - 18 * (float)place;
    vec2s top = v2(foot.x + SHIFTS[step], foot.y - height);
    canvas_box(canvas, (Box){top.x - 66, top.y, 132, height}, 8,
               faded(place ? INK : GOLD, place ? 0.16f : 0.4f));
    canvas_text(
        canvas, v2(top.x, top.y + height / 2),
        (TextStyle){.size = 26, .colour = place ? INK : GOLD, .align = ALIGN_CENTRE, .bold = true},
        "%d", place + 1);
    portrait_draw(canvas, (Box){top.x - 48, top.y - 30, 96, 28}, colour, pattern_of(profile));
    canvas_text(
        canvas, v2(top.x, top.y - 44),
        (TextStyle){
            .size = 14, .colour = colour, .align = ALIGN_CENTRE, .bold = true, .most_width = 132},
        "%s", label);
}

static void draw_podium(Canvas *canvas, const Match *match, const Rows *rows, vec2s foot) {
    for (int i = 0; i < min_int(rows->leader_count, PODIUM_STEPS); i++) {
        int seat = rows->leaders[i];
        Text label = text_of("%s", team_or_player_name(match, seat));
        if (match->options.teams) {
            text_append(&label, " · %d", match_side_score(match, seat));
        }
        draw_step(canvas, foot, i, rows->leader_places[i] - 1, &match->players[seat].profile,
                  colour_for_screen(player_colour(match, seat), 1), label.text);
    }
}

static Text winner_in_words(const Match *match, int own, int winner) {
    if (own == SNAKE_NONE || !world_are_allies(&match->world, own, winner)) {
        return text_of("%s wins", team_or_player_name(match, winner));
    }
    return text_of(match->options.teams ? "Your team wins!" : "You win!");
}

void standings_draw_results(Canvas *canvas, const Match *match, int own, int seconds_left) {
    bool small = canvas_is_small(canvas);
    float heading = small ? 72 : 224;
    Rows rows = choose_rows(match, own, rows_that_fit(canvas, heading + 60, RESULT_ROWS));
    if (rows.count == 0 || match->round == 0) {
        canvas_pill(canvas, canvas->height / 2,
                    (TextStyle){.size = 20, .colour = INK, .bold = true},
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
    TextStyle title = {.size = 28,
                       .colour = colour_for_screen(player_colour(match, winner), 1),
                       .align = ALIGN_CENTRE,
                       .bold = true,
                       .most_width = table_width(canvas) - 40};
    Text verdict = winner_in_words(match, own, winner);
    if (rows.leader_count > 1 && rows.leader_places[1] == 1) {
        verdict = text_of("A draw");
        title.colour = INK;
    }
    canvas_text(canvas, v2(middle, panel.y + 36), title, "%s", verdict.text);
    if (!small) {
        draw_podium(canvas, match, &rows, v2(middle, panel.y + 200));
    }
    draw_rows(canvas, match, &rows, own, v2(panel.x, panel.y + heading));
    canvas_text(canvas, v2(middle, panel.y + panel.height - 24),
                (TextStyle){.size = 15, .colour = FAINT_INK, .align = ALIGN_CENTRE},
                seconds_left ? "Next round in %d" : "Waiting for another player…", seconds_left);
}

void standings_draw_wins(Canvas *canvas, const RoomDescription *room, const char *note) {
    bool small = canvas_is_small(canvas);
    float width = small ? 146 : 250;
    TextStyle note_style = {.size = 13, .colour = FAINT_INK, .most_width = width - 28};
    Paragraph note_rows = canvas_wrap(canvas, note_style, note);
    float rest = 19 * (float)note_rows.count + 58;
    int fitting = (int)((canvas->height - canvas->foot - 24 - rest) / 26);
    int rows = min_int(room->tally_count, clamp_int(fitting, 1, WINS_ROWS));
    Box panel = {canvas->width - width - (small ? 6 : 24), 0, width, 26 * (float)rows + rest};
    panel.y = canvas->height - canvas->foot - panel.height - 24;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.25f));
    canvas_text(canvas, v2(panel.x + 14, panel.y + 24),
                (TextStyle){.size = 17, .colour = GOLD, .bold = true},
                room->settings.first_to ? "First to %d" : "Wins", room->settings.first_to);
    for (int i = 0; i < rows; i++) {
        const RoomTallyLine *line = &room->tally[i];
        float y = panel.y + 56 + 26 * (float)i;
        canvas_text(canvas, v2(panel.x + 14, y),
                    (TextStyle){.size = 15,
                                .colour = colour_for_screen(snake_colour(line->profile.colour), 1),
                                .most_width = width - 56},
                    "%s", line->profile.name);
        canvas_text(canvas, v2(panel.x + width - 14, y),
                    (TextStyle){.size = 15, .colour = INK, .align = ALIGN_RIGHT, .bold = true},
                    "%d", line->wins);
    }
    canvas_paragraph(canvas, v2(panel.x + 14, panel.y + 58 + 26 * (float)rows), note_style, 19,
                     &note_rows);
}

static Text champions_in_words(const RoomDescription *room) {
    int champions = 0;
    for (int i = 0; i < room->tally_count; i++) {
        if (room->tally[i].wins == room->tally[0].wins) {
            champions++;
        }
    }
    const char *first = room->tally[0].profile.name;
    if (champions > 2) {
        return text_of("%s and team win the match", first);
    }
    if (champions == 2) {
        return text_of("%s and %s win the match", first, room->tally[1].profile.name);
    }
    return text_of("%s wins the match", first);
}

float standings_draw_match_podium(Canvas *canvas, const RoomDescription *room, Box space) {
    int place = 0;
    float middle = space.x + space.width / 2;
    canvas_text(canvas, v2(middle, space.y + 14),
                (TextStyle){.size = 20,
                            .colour = GOLD,
                            .align = ALIGN_CENTRE,
                            .bold = true,
                            .most_width = space.width},
                "%s", champions_in_words(room).text);
    for (int i = 0; i < min_int(room->tally_count, PODIUM_STEPS); i++) {
        const RoomTallyLine *line = &room->tally[i];
        // Points break a tie in wins, except among the champions.
        bool is_level = line->wins == room->tally[place].wins &&
                        (place == 0 || line->points == room->tally[place].points);
        if (!is_level) {
            place = i;
        }
        draw_step(canvas, v2(middle, space.y + 160), i, place, &line->profile,
                  colour_for_screen(snake_colour(line->profile.colour), 1), line->profile.name);
    }
    return 172;
}

int standings_wins_of(const RoomDescription *room, const char *name) {
    for (int i = 0; i < room->tally_count; i++) {
        if (strcmp(room->tally[i].profile.name, name) == 0) {
            return room->tally[i].wins;
        }
    }
    return 0;
}
