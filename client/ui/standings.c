#include "ui/standings.h"

#include "base/numbers.h"
#include "ui/podium.h"

#include <string.h>

static const float CORNER_PADDING = 5;
static const float CORNER_ROW_HEIGHT = 21;
static const float ROW_HEIGHT = 24;
static const float HEADINGS_HEIGHT = 18;
static const float COLUMN_WIDTH = 52;
static const float LEAST_NAME_WIDTH = 140;

Standings standings_of(const Match *match, int own, int most) {
    most = clamp_int(most, 1, MOST_STANDINGS);
    int ids[WORLD_MOST_SNAKES];
    int players = match_standings(match, ids);
    Standings rows = {.count = min_int(players, most)};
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

static int count_rows(const Match *match, int most) {
    int players = min_int(match_headcount(match).present, most);
    return players > 0 && match->options.teams ? players + 1 : players;
}

static int rows_that_fit(Box space, float row_height) {
    return (int)(space.height / row_height + 0.01f);
}

// Draws the place, colour and name, beside figures of this width. Returns the style for those, and
// leaves their part of the row.
static TextStyle draw_player(Canvas *canvas, Box *row, float figures_width, const Match *match,
                             int seat, int place, bool own) {
    const Profile *profile = &match->players[seat].profile;
    TextStyle style = {
        .size = 0.62f * row->height, .colour = INK, .align = ALIGN_RIGHT, .bold = own};
    if (own) {
        canvas_box(canvas, *row, 3, WELL);
    }
    Box rest = box_inset(*row, 4, 0);
    *row = cut_right(&rest, figures_width, 4);
    TextStyle faint = {.size = 0.85f * style.size, .colour = FAINT_INK, .align = ALIGN_RIGHT};
    canvas_label(canvas, cut_left(&rest, (place > 99 ? 2 : 1.1f) * style.size, 4), faint, "%d",
                 place);
    canvas_swatch(canvas, cut_left(&rest, 0.85f * style.size, 5),
                  colour_for_screen(player_colour(match, seat), 1));
    float width =
        canvas_label(canvas, rest, (TextStyle){.size = style.size, .colour = INK, .bold = own},
                     "%s", profile->name);
    cut_left(&rest, width, 4);
    if (profile->bot && rest.width >= 20) {
        canvas_label(canvas, rest, (TextStyle){.size = 10, .colour = FAINT_INK}, "bot");
    }
    return style;
}

static void draw_team_scores(Canvas *canvas, Box row, const Match *match, const Standings *rows) {
    TextStyle style = {.size = 0.7f * row.height, .colour = INK, .bold = true};
    row = box_inset(row, 4, 0);
    for (int i = 0; i < rows->leader_count; i++) {
        Box cell = cut_column(&row, rows->leader_count - i, 2);
        canvas_swatch(canvas, cut_left(&cell, 11, 2),
                      colour_for_screen(player_colour(match, rows->leaders[i]), 1));
        canvas_label(canvas, cell, style, "%d", match_side_score(match, rows->leaders[i]));
    }
}

// Draws the teams' scores, if there are teams, and returns the players who fit under them.
static Standings begin_rows(Canvas *canvas, Box *space, float row_height, const Match *match,
                            int own) {
    int room = rows_that_fit(*space, row_height) - (match->options.teams ? 1 : 0);
    Standings rows = standings_of(match, own, room);
    rows.count = min_int(rows.count, room);
    if (match->options.teams) {
        draw_team_scores(canvas, cut_top(space, row_height, 0), match, &rows);
    }
    return rows;
}

float standings_corner_height(const Match *match, int most) {
    int rows = min_int(count_rows(match, most), most);
    return rows > 0 ? (float)rows * CORNER_ROW_HEIGHT + 2 * CORNER_PADDING : 0;
}

void standings_draw_corner(Canvas *canvas, Box card, const Match *match, int own) {
    int fitting = rows_that_fit(box_inset(card, 0, CORNER_PADDING), CORNER_ROW_HEIGHT);
    card = cut_top(&card, standings_corner_height(match, fitting), 0);
    if (card.height == 0) {
        return;
    }
    canvas_card(canvas, card);
    Box space = box_inset(card, CORNER_PADDING, CORNER_PADDING);
    Standings rows = begin_rows(canvas, &space, CORNER_ROW_HEIGHT, match, own);
    for (int i = 0; i < rows.count; i++) {
        int seat = rows.seats[i];
        const Tally *tally = &match->players[seat].tally;
        Box row = cut_top(&space, CORNER_ROW_HEIGHT, 0);
        TextStyle style = draw_player(canvas, &row, 34, match, seat, rows.places[i], seat == own);
        bool out = match_rules(match)->one_life && !match->world.snakes[seat].alive;
        if (out) {
            style.colour = FAINT_INK;
        }
        if (out && !match_rules(match)->points_to_win) {
            canvas_label(canvas, row, style, tally->lasted ? "out" : "next");
        } else {
            canvas_label(canvas, row, style, "%d", tally->score);
        }
    }
}

// They are in the order in which they matter.
typedef enum {
    COLUMN_SCORE,
    COLUMN_LAND,
    COLUMN_WINS,
    COLUMN_SECONDS,
    COLUMN_CAUGHT,
    COLUMN_DEATHS,
    COLUMN_LONGEST,
    COLUMN_COUNT
} Column;
static const char *const HEADINGS[COLUMN_COUNT] = {"Score",  "Land",   "Wins",   "Seconds",
                                                   "Caught", "Deaths", "Longest"};

static bool has_column(const StandingsTable *table, Column column) {
    const ModeRules *rules = match_rules(table->match);
    bool lasting_counts = rules->one_life && !rules->points_to_win;
    switch (column) {
    case COLUMN_LAND:
        return shares_are_known(table->shares);
    case COLUMN_WINS:
        return room_has_lobby(table->room);
    case COLUMN_SECONDS:
        return lasting_counts;
    case COLUMN_DEATHS:
        return !lasting_counts;
    default:
        return true;
    }
}

static Text figure_of(const StandingsTable *table, int seat, Column column) {
    const Player *player = &table->match->players[seat];
    switch (column) {
    case COLUMN_LAND:
        return shares_of_seat(table->shares, seat);
    case COLUMN_WINS:
        return text_of("%d", standings_wins_of(table->room, player->profile.name));
    case COLUMN_SECONDS:
        return text_of("%d", player->tally.lasted / match_ticks_per_second(table->match));
    case COLUMN_CAUGHT:
        return text_of("%d", player->tally.kills);
    case COLUMN_DEATHS:
        return text_of("%d", player->tally.deaths);
    case COLUMN_LONGEST:
        return text_of("%d", player->tally.longest);
    default:
        return text_of("%d", player->tally.score);
    }
}

float standings_table_height(const Match *match, int most) {
    int rows = count_rows(match, most);
    return rows > 0 ? (float)rows * ROW_HEIGHT + HEADINGS_HEIGHT : 0;
}

void standings_draw_table(Canvas *canvas, Box space, StandingsTable table) {
    Column columns[COLUMN_COUNT];
    int count = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (has_column(&table, (Column)column) &&
            space.width - COLUMN_WIDTH * (float)(count + 1) >= LEAST_NAME_WIDTH) {
            columns[count++] = (Column)column;
        }
    }
    float figures_width = COLUMN_WIDTH * (float)count;
    // The teams' scores go above the headings, which are only for the players.
    cut_bottom(&space, HEADINGS_HEIGHT, 0);
    Standings rows = begin_rows(canvas, &space, ROW_HEIGHT, table.match, table.own);
    space.height += HEADINGS_HEIGHT;
    Box headings = box_inset(cut_top(&space, HEADINGS_HEIGHT, 0), 4, 0);
    headings = cut_right(&headings, figures_width, 0);
    for (int j = 0; j < count && rows.count > 0; j++) {
        canvas_label(canvas, cut_left(&headings, COLUMN_WIDTH, 0),
                     (TextStyle){.size = 11, .colour = FAINT_INK, .align = ALIGN_RIGHT}, "%s",
                     HEADINGS[columns[j]]);
    }
    for (int i = 0; i < rows.count; i++) {
        int seat = rows.seats[i];
        Box row = cut_top(&space, ROW_HEIGHT, 0);
        TextStyle style = draw_player(canvas, &row, figures_width, table.match, seat,
                                      rows.places[i], seat == table.own);
        for (int j = 0; j < count; j++) {
            canvas_label(canvas, cut_left(&row, COLUMN_WIDTH, 0), style, "%s",
                         figure_of(&table, seat, columns[j]).text);
        }
    }
}

Text standings_champions(const RoomDescription *room) {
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
    const float title_height = 30;
    const float gap = 10;
    Podium podium = {.count = min_int(room->tally_count, PODIUM_STEPS)};
    int place = 0;
    for (int i = 0; i < podium.count; i++) {
        const RoomTallyLine *line = &room->tally[i];
        // Points break a tie in wins, except among the champions.
        bool is_level = line->wins == room->tally[place].wins &&
                        (place == 0 || line->points == room->tally[place].points);
        if (!is_level) {
            place = i;
        }
        podium.steps[i] =
            (PodiumStep){.place = place + 1,
                         .name = line->profile.name,
                         .colour = colour_for_screen(snake_colour(line->profile.colour), 1),
                         .pattern = pattern_of(&line->profile)};
    }
    space.height = title_height + PODIUM_HEIGHT;
    canvas_label(canvas, cut_top(&space, title_height, 0),
                 (TextStyle){.size = 20, .colour = GOLD, .align = ALIGN_CENTRE, .bold = true}, "%s",
                 standings_champions(room).text);
    podium_draw(canvas, space, &podium);
    return title_height + PODIUM_HEIGHT + gap;
}

int standings_wins_of(const RoomDescription *room, const char *name) {
    for (int i = 0; i < room->tally_count; i++) {
        if (strcmp(room->tally[i].profile.name, name) == 0) {
            return room->tally[i].wins;
        }
    }
    return 0;
}
