#include "ui/results.h"

#include "base/numbers.h"
#include "ui/podium.h"
#include "ui/portrait.h"
#include "ui/touch_buttons.h"

static const float PADDING = 14;
static const float GAP = 8;
static const float VERDICT_HEIGHT = 38;
static const float NEXT_HEIGHT = 20;
static const float BAR_HEIGHT = 14;
static const float CELEBRATION_SECONDS = 4;
enum { MOST_ROWS = 8, CONFETTI = 48 };

static bool match_is_over(const Results *results) {
    const RoomDescription *room = results->table.room;
    return room_has_lobby(room) && room->state == LOBBY_FINISHED && room->tally_count > 0;
}

static bool is_a_draw(const Standings *standings) {
    return standings->leader_count > 1 && standings->leader_places[1] == 1;
}

static bool player_won(const Results *results, const Standings *standings) {
    int own = results->table.own;
    return own != SNAKE_NONE && !is_a_draw(standings) &&
           world_are_allies(&results->table.match->world, own, standings->leaders[0]);
}

static Text verdict_of(const Results *results, const Standings *standings) {
    const Match *match = results->table.match;
    if (is_a_draw(standings)) {
        return text_of("A draw");
    }
    if (player_won(results, standings)) {
        return text_of(match->options.teams ? "Your team wins!" : "You win!");
    }
    return text_of("%s wins", team_or_player_name(match, standings->leaders[0]));
}

static Text what_comes_next(const Results *results) {
    const RoomDescription *room = results->table.room;
    if (match_is_over(results)) {
        return text_of("The match is over");
    }
    if (results->seconds_left == 0) {
        return text_of("Waiting for another player…");
    }
    if (room_has_lobby(room) && room->settings.first_to) {
        return text_of("First to %d · Next round in %d", room->settings.first_to,
                       results->seconds_left);
    }
    return text_of("Next round in %d", results->seconds_left);
}

static float jump_of(const Results *results) {
    if (results->reduced_motion || results->age > CELEBRATION_SECONDS) {
        return 0;
    }
    return fabsf(sinf(1.5f * GLM_PIf * results->age));
}

static void draw_podium(Canvas *canvas, Box space, const Results *results,
                        const Standings *standings) {
    const Match *match = results->table.match;
    Podium podium = {.count = min_int(standings->leader_count, PODIUM_STEPS),
                     .jump = jump_of(results)};
    for (int i = 0; i < podium.count; i++) {
        int seat = standings->leaders[i];
        podium.steps[i] = (PodiumStep){.place = standings->leader_places[i],
                                       .name = team_or_player_name(match, seat),
                                       .colour = colour_for_screen(player_colour(match, seat), 1),
                                       .pattern = pattern_of(&match->players[seat].profile)};
    }
    podium_draw(canvas, space, &podium);
}

// With no podium, the winner stands beside the verdict.
static void draw_heading(Canvas *canvas, Box space, const Results *results,
                         const Standings *standings, bool has_podium) {
    const Match *match = results->table.match;
    Align align = has_podium ? ALIGN_CENTRE : ALIGN_LEFT;
    if (!has_podium && !is_a_draw(standings)) {
        int winner = standings->leaders[0];
        Box side = cut_left(&space, 84, GAP);
        cut_bottom(&side, 12 * jump_of(results), 0);
        portrait_draw(canvas, box_centred(side, 84, 24),
                      colour_for_screen(player_colour(match, winner), 1),
                      pattern_of(&match->players[winner].profile));
    }
    canvas_label(canvas, cut_top(&space, VERDICT_HEIGHT, 0),
                 (TextStyle){.size = has_podium ? 32 : 26,
                             .colour = player_won(results, standings) ? ACCENT : INK,
                             .align = align,
                             .bold = true},
                 "%s", verdict_of(results, standings).text);
    canvas_label(canvas, space,
                 (TextStyle){.size = 14,
                             .colour = match_is_over(results) ? GOLD : FAINT_INK,
                             .align = align,
                             .bold = match_is_over(results)},
                 "%s", what_comes_next(results).text);
}

// Each scrap's path comes from its number, spread evenly by multiples of irrational numbers.
static void draw_confetti(Canvas *canvas, Box stage, const Results *results) {
    vec4s own = colour_for_screen(player_colour(results->table.match, results->table.own), 1);
    const vec4s colours[] = {own, PANEL, own, ACCENT};
    stage = box_inset(stage, 24, 12);
    for (int i = 0; i < CONFETTI; i++) {
        float number = (float)i;
        float fallen = (results->age - 1.5f * fmodf(0.7549f * number, 1)) /
                       (CELEBRATION_SECONDS - 1.5f - fmodf(0.5698f * number, 1));
        if (fallen <= 0 || fallen >= 1) {
            continue;
        }
        vec2s tip =
            v2(stage.x + stage.width * fmodf(0.618f * number, 1) + 12 * sinf(7 * fallen + number),
               stage.y + stage.height * fallen);
        float size = 15 * fminf(6 * fminf(fallen, 1 - fallen), 1);
        canvas_triangle(canvas, tip, glms_vec2_rotate(v2(1, 0), number + 6 * fallen), size,
                        size * (0.6f + 0.4f * sinf(11 * fallen + number)), colours[i % 4]);
    }
}

static void draw_picture_button(Canvas *canvas, Box button, const char *key) {
    canvas_edged_box(canvas, button, 4, WELL, 1, INK);
    canvas_label(canvas, button,
                 (TextStyle){.size = 16, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
                 key[0] ? "Save a picture (%s)" : "Save a picture", key);
}

static float height_without_podium(const Canvas *canvas, const Results *results) {
    float height = 2 * PADDING + VERDICT_HEIGHT + NEXT_HEIGHT + GAP +
                   standings_table_height(results->table.match, MOST_ROWS);
    // The button keeps its room when it goes, so that the rows do not move.
    if (shares_are_known(results->table.shares)) {
        height += BAR_HEIGHT + touch_least_size(canvas) + 2 * GAP;
    }
    return height;
}

float results_height(const Canvas *canvas, const Results *results) {
    float height = height_without_podium(canvas, results);
    return canvas_is_small(canvas) ? height : height + PODIUM_HEIGHT + 2 * GAP;
}

Box results_draw(Canvas *canvas, Box card, Box stage, const Results *results) {
    const StandingsTable *table = &results->table;
    Standings standings = standings_of(table->match, table->own, MOST_ROWS);
    if (player_won(results, &standings) && !results->reduced_motion) {
        draw_confetti(canvas, stage, results);
    }
    canvas_card(canvas, card);
    Box space = box_inset(card, PADDING, PADDING);
    bool has_podium = card.height >= height_without_podium(canvas, results) + PODIUM_HEIGHT;
    draw_heading(canvas, cut_top(&space, VERDICT_HEIGHT + NEXT_HEIGHT, GAP), results, &standings,
                 has_podium);
    if (has_podium) {
        draw_podium(canvas, cut_top(&space, PODIUM_HEIGHT, 2 * GAP), results, &standings);
    }
    Box button = {0};
    if (shares_are_known(table->shares)) {
        shares_draw_bar(table->shares, canvas, cut_top(&space, BAR_HEIGHT, GAP), table->match,
                        table->own);
        button = cut_bottom(&space, touch_least_size(canvas), GAP);
    }
    standings_draw_table(canvas, space, *table);
    if (!results->picture_key) {
        return (Box){0};
    }
    draw_picture_button(canvas, button, results->picture_key);
    return button;
}
