#include "ui/standings.h"

#include "base/numbers.h"
#include "system/translate.h"
#include "ui/podium.h"

#include <string.h>

static const float CORNER_PADDING = 5;
static const float CORNER_ROW_HEIGHT = 21;
static const float ROW_HEIGHT = 24;
static const float HEADINGS_HEIGHT = 18;
static const float COLUMN_WIDTH = 55;
// Names are cut short to make room for the columns that decide the round, but not for the rest.
static const float LEAST_NAME_WIDTH = 135;
static const float WHOLE_NAME_WIDTH = 165;

static StandingsSide side_of(const Match *match, int seat, int place, int own) {
    StandingsSide side = {.colour = colour_for_screen(player_colour(match, seat), 1),
                          .pattern = pattern_of(&match->players[seat].profile),
                          .place = place,
                          .score = match_side_score(match, seat),
                          .is_own =
                              own != SNAKE_NONE && world_are_allies(&match->world, own, seat)};
    SDL_utf8strlcpy(side.name, team_or_player_name(match, seat), sizeof side.name);
    return side;
}

Standings standings_of(const Match *match, const Shares *shares, int own) {
    int ids[WORLD_MOST_SNAKES];
    int players = match_standings(match, ids);
    Standings standings = {.count = min_int(players, MOST_STANDINGS),
                           .rules = match_rules(match),
                           .ticks_per_second = match_ticks_per_second(match),
                           .has_teams = match->options.teams,
                           .floor_cells = shares->floor_cells};
    int sides = 0;
    int place = 0;
    for (int i = 0; i < players; i++) {
        int seat = ids[i];
        int before = ids[max_int(i - 1, 0)];
        Tally ahead = match_side_tally(match, before);
        Tally tally = match_side_tally(match, seat);
        bool new_side = i == 0 || !world_are_allies(&match->world, before, seat);
        if (new_side) {
            sides++;
        }
        if (i == 0 || match_compare_tallies(match->mode, &ahead, &tally) != 0) {
            place = sides;
        }
        if (new_side && sides <= MOST_TEAMS) {
            standings.sides[standings.side_count++] = side_of(match, seat, place, own);
        }
        if (i < MOST_STANDINGS || seat == own) {
            standings.rows[min_int(i, MOST_STANDINGS - 1)] =
                (StandingsRow){.player = match->players[seat],
                               .colour = colour_for_screen(player_colour(match, seat), 1),
                               .place = place,
                               .land_cells = shares_are_known(shares) ? shares->cells[seat] : 0,
                               .is_own = seat == own,
                               .is_alive = match->world.snakes[seat].alive};
        }
    }
    return standings;
}

// The teams' scores take a row too.
static int count_rows(const Standings *standings, int most) {
    return min_int(standings->count + (standings->has_teams && standings->count > 0 ? 1 : 0), most);
}

static int rows_that_fit(float height, float row_height) {
    return (int)(height / row_height + 0.01f);
}

// Where there is room for only `shown` players, the last of those rows is the player's own.
static const StandingsRow *row_at(const Standings *standings, int index, int shown) {
    for (int later = shown; index == shown - 1 && later < standings->count; later++) {
        if (standings->rows[later].is_own) {
            return &standings->rows[later];
        }
    }
    return &standings->rows[index];
}

// Draws the place, colour and name, beside figures of this width. Returns the style for those, and
// leaves their part of the box.
static TextStyle draw_player(Canvas *canvas, Box *box, float figures_width, const StandingsRow *row,
                             const char *name) {
    TextStyle style = {
        .size = 0.62f * box->height, .colour = INK, .align = ALIGN_RIGHT, .bold = row->is_own};
    if (row->is_own) {
        canvas_box(canvas, *box, 3, WELL);
    }
    Box rest = box_inset(*box, 4, 0);
    *box = cut_right(&rest, figures_width, 4);
    TextStyle faint = {.size = 0.85f * style.size, .colour = FAINT_INK, .align = ALIGN_RIGHT};
    canvas_label(canvas, cut_left(&rest, (row->place > 99 ? 2 : 1.1f) * style.size, 4), faint, "%d",
                 row->place);
    canvas_swatch(canvas, cut_left(&rest, 0.85f * style.size, 5), row->colour);
    float width = canvas_label(canvas, rest,
                               (TextStyle){.size = style.size, .colour = INK, .bold = row->is_own},
                               "%s", name);
    cut_left(&rest, width, 4);
    if (row->player.profile.bot && rest.width >= 20) {
        // Translators: This small tag follows a computer player's name.
        canvas_label(canvas, rest, (TextStyle){.size = 10, .colour = FAINT_INK}, _("bot"));
    }
    return style;
}

static void draw_team_scores(Canvas *canvas, Box row, const Standings *standings) {
    TextStyle style = {.size = 0.7f * row.height, .colour = INK, .bold = true};
    row = box_inset(row, 4, 0);
    for (int i = 0; i < standings->side_count; i++) {
        Box cell = cut_column(&row, standings->side_count - i, 2);
        canvas_swatch(canvas, cut_left(&cell, 11, 3), standings->sides[i].colour);
        canvas_label(canvas, cell, style, "%d", standings->sides[i].score);
    }
}

float standings_corner_height(const Standings *standings, int most) {
    int rows = count_rows(standings, most);
    return rows > 0 ? (float)rows * CORNER_ROW_HEIGHT + 2 * CORNER_PADDING : 0;
}

void standings_draw_corner(Canvas *canvas, Box card, const Standings *standings, bool is_playing) {
    int shown =
        count_rows(standings, rows_that_fit(card.height - 2 * CORNER_PADDING, CORNER_ROW_HEIGHT));
    if (shown <= 0) {
        return;
    }
    card = cut_top(&card, standings_corner_height(standings, shown), 0);
    canvas_card(canvas, card);
    Box space = box_inset(card, CORNER_PADDING, CORNER_PADDING);
    if (standings->has_teams) {
        draw_team_scores(canvas, cut_top(&space, CORNER_ROW_HEIGHT, 0), standings);
        shown--;
    }
    for (int i = 0; i < shown; i++) {
        const StandingsRow *row = row_at(standings, i, shown);
        Box box = cut_top(&space, CORNER_ROW_HEIGHT, 0);
        TextStyle style = draw_player(canvas, &box, 34, row,
                                      // Translators: It stands for the player's own name.
                                      is_playing && row->is_own ? C_("own snake", "You")
                                                                : row->player.profile.name);
        bool out = standings->rules->one_life && !row->is_alive;
        if (out) {
            style.colour = FAINT_INK;
        }
        if (out && !standings->rules->points_to_win) {
            // Translators: Four letters fit. The player has died in this round.
            const char *has_died = C_("standings", "out");
            // Translators: Four letters fit. The player waits for the next round.
            const char *waits = C_("standings", "next");
            canvas_label(canvas, box, style, "%s", row->player.tally.lasted ? has_died : waits);
        } else {
            canvas_label(canvas, box, style, "%d", row->player.tally.score);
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
static const char *const HEADINGS[COLUMN_COUNT] = {
    // Translators: Eight letters fit in each of these headings.
    NC_("column", "Score"),
    // Translators: It is the player's share of the map.
    NC_("column", "Land"), NC_("column", "Wins"),
    // Translators: It is how long the player lived.
    NC_("column", "Seconds"),
    // Translators: It counts the rivals that ran into the player's snake.
    NC_("column", "Caught"), NC_("column", "Deaths"),
    // Translators: It is the snake's greatest length.
    NC_("column", "Longest")};

static bool has_column(const Standings *standings, const RoomDescription *room, Column column) {
    bool lasting_counts = standings->rules->one_life && !standings->rules->points_to_win;
    switch (column) {
    case COLUMN_LAND:
        return standings->floor_cells > 0;
    case COLUMN_WINS:
        return room_has_lobby(room);
    case COLUMN_SECONDS:
        return lasting_counts;
    case COLUMN_DEATHS:
        return !lasting_counts;
    default:
        return true;
    }
}

static Text figure_of(const Standings *standings, const RoomDescription *room,
                      const StandingsRow *row, Column column) {
    const Tally *tally = &row->player.tally;
    switch (column) {
    case COLUMN_LAND:
        return share_in_words(row->land_cells, standings->floor_cells);
    case COLUMN_WINS:
        return text_of("%d", standings_wins_of(room, row->player.profile.name));
    case COLUMN_SECONDS:
        return text_of("%d", tally->lasted / standings->ticks_per_second);
    case COLUMN_CAUGHT:
        return text_of("%d", tally->kills);
    case COLUMN_DEATHS:
        return text_of("%d", tally->deaths);
    case COLUMN_LONGEST:
        return text_of("%d", tally->longest);
    default:
        return text_of("%d", tally->score);
    }
}

float standings_table_height(const Standings *standings, int most) {
    int rows = count_rows(standings, most);
    return rows > 0 ? (float)rows * ROW_HEIGHT + HEADINGS_HEIGHT : 0;
}

void standings_draw_table(Canvas *canvas, Box space, const Standings *standings,
                          const RoomDescription *room) {
    int shown = count_rows(standings, rows_that_fit(space.height - HEADINGS_HEIGHT, ROW_HEIGHT));
    if (shown <= 0) {
        return;
    }
    Column columns[COLUMN_COUNT];
    int count = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        float name_width = column < COLUMN_CAUGHT ? LEAST_NAME_WIDTH : WHOLE_NAME_WIDTH;
        if (has_column(standings, room, (Column)column) &&
            space.width - COLUMN_WIDTH * (float)(count + 1) >= name_width) {
            columns[count++] = (Column)column;
        }
    }
    if (standings->has_teams) {
        draw_team_scores(canvas, cut_top(&space, ROW_HEIGHT, 0), standings);
        shown--;
    }
    float figures_width = COLUMN_WIDTH * (float)count;
    Box headings = box_inset(cut_top(&space, HEADINGS_HEIGHT, 0), 4, 0);
    headings = cut_right(&headings, figures_width, 0);
    for (int j = 0; j < count; j++) {
        Box cell = cut_left(&headings, COLUMN_WIDTH, 0);
        canvas_label(canvas, cut_right(&cell, COLUMN_WIDTH - 4, 0),
                     (TextStyle){.size = 11, .colour = FAINT_INK, .align = ALIGN_RIGHT}, "%s",
                     translated(HEADINGS[columns[j]]));
    }
    for (int i = 0; i < shown; i++) {
        const StandingsRow *row = row_at(standings, i, shown);
        Box box = cut_top(&space, ROW_HEIGHT, 0);
        TextStyle style = draw_player(canvas, &box, figures_width, row, row->player.profile.name);
        for (int j = 0; j < count; j++) {
            canvas_label(canvas, cut_left(&box, COLUMN_WIDTH, 0), style, "%s",
                         figure_of(standings, room, row, columns[j]).text);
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
        return text_of(_("%s and team win the match"), first);
    }
    if (champions == 2) {
        return text_of(_("%s and %s win the match"), first, room->tally[1].profile.name);
    }
    return text_of(_("%s wins the match"), first);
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
