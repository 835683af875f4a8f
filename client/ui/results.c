#include "ui/results.h"

#include "base/numbers.h"
#include "system/translate.h"
#include "ui/podium.h"
#include "ui/portrait.h"
#include "ui/touch_buttons.h"

static const float PADDING = 14;
static const float GAP = 8;
static const float VERDICT_HEIGHT = 38;
static const float NEXT_HEIGHT = 20;
static const float BAR_HEIGHT = 14;
static const float CELEBRATION_SECONDS = 4;
enum { MOST_ROWS = 8 };

static bool match_is_over(const Results *results) {
    const RoomDescription *room = results->room;
    return room_has_lobby(room) && room->state == LOBBY_FINISHED && room->tally_count > 0;
}

static bool is_a_draw(const Standings *standings) {
    return standings->side_count > 1 && standings->sides[1].place == 1;
}

static bool player_won(const Standings *standings) {
    return standings->sides[0].is_own && !is_a_draw(standings);
}

static Text verdict_of(const Standings *standings) {
    if (is_a_draw(standings)) {
        // Translators: The round ended in a tie.
        return text_of(_("A draw"));
    }
    if (player_won(standings)) {
        return text_of(standings->has_teams ? _("Your team wins!") : _("You win!"));
    }
    // Translators: %s is a player or a team.
    return text_of(_("%s wins"), standings->sides[0].name);
}

static Text what_comes_next(const Results *results) {
    const RoomDescription *room = results->room;
    if (match_is_over(results)) {
        return text_of(_("The match is over"));
    }
    if (results->seconds_left == 0) {
        return text_of(_("Waiting for another player…"));
    }
    if (room_has_lobby(room) && room->settings.first_to) {
        // Translators: These are the wins that take the match, and seconds.
        return text_of(_("First to %d · Next round in %d"), room->settings.first_to,
                       results->seconds_left);
    }
    // Translators: %d counts seconds.
    return text_of(_("Next round in %d"), results->seconds_left);
}

static float jump_of(const Results *results) {
    if (results->reduced_motion || results->age > CELEBRATION_SECONDS) {
        return 0;
    }
    return fabsf(sinf(1.5f * GLM_PIf * results->age));
}

static void draw_podium(Canvas *canvas, Box space, const Results *results) {
    Podium podium = {.count = min_int(results->standings->side_count, PODIUM_STEPS),
                     .jump = jump_of(results)};
    for (int i = 0; i < podium.count; i++) {
        const StandingsSide *side = &results->standings->sides[i];
        podium.steps[i] = (PodiumStep){.place = side->place,
                                       .name = side->name,
                                       .colour = side->colour,
                                       .pattern = side->pattern};
    }
    podium_draw(canvas, space, &podium);
}

// With no podium, the winner stands beside the verdict.
static void draw_heading(Canvas *canvas, Box space, const Results *results, bool has_podium) {
    const Standings *standings = results->standings;
    Align align = has_podium ? ALIGN_CENTRE : ALIGN_LEFT;
    if (!has_podium && !is_a_draw(standings)) {
        Box side = cut_left(&space, 84, GAP);
        cut_bottom(&side, 12 * jump_of(results), 0);
        portrait_draw(canvas, box_centred(side, 84, 24), standings->sides[0].colour,
                      standings->sides[0].pattern);
    }
    canvas_label(canvas, cut_top(&space, VERDICT_HEIGHT, 0),
                 (TextStyle){.size = has_podium ? 32 : 26,
                             .colour = player_won(standings) ? ACCENT : INK,
                             .align = align,
                             .bold = true},
                 "%s", verdict_of(standings).text);
    canvas_label(canvas, space,
                 (TextStyle){.size = 14,
                             .colour = match_is_over(results) ? GOLD : FAINT_INK,
                             .align = align,
                             .bold = match_is_over(results)},
                 "%s", what_comes_next(results).text);
}

static void draw_picture_button(Canvas *canvas, Box button, const char *key) {
    canvas_edged_box(canvas, button, 4, WELL, 1, INK);
    canvas_label(canvas, button,
                 (TextStyle){.size = 16, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
                 // Translators: %s is a key.
                 "%s", key[0] ? text_of(_("Save a picture (%s)"), key).text : _("Save a picture"));
}

static float height_without_podium(const Canvas *canvas, const Results *results) {
    float height = 2 * PADDING + VERDICT_HEIGHT + NEXT_HEIGHT + GAP +
                   standings_table_height(results->standings, MOST_ROWS);
    // The button keeps its room when it goes, so that the rows do not move.
    if (results->standings->floor_cells > 0) {
        height += BAR_HEIGHT + touch_least_size(canvas) + 2 * GAP;
    }
    return height;
}

float results_height(const Canvas *canvas, const Results *results) {
    float height = height_without_podium(canvas, results);
    return canvas_is_small(canvas) ? height : height + PODIUM_HEIGHT + 2 * GAP;
}

Box results_draw(Canvas *canvas, Box card, const Results *results) {
    canvas_card(canvas, card);
    Box space = box_inset(card, PADDING, PADDING);
    bool has_podium = card.height >= height_without_podium(canvas, results) + PODIUM_HEIGHT;
    draw_heading(canvas, cut_top(&space, VERDICT_HEIGHT + NEXT_HEIGHT, GAP), results, has_podium);
    if (has_podium) {
        draw_podium(canvas, cut_top(&space, PODIUM_HEIGHT, 2 * GAP), results);
    }
    Box button = {0};
    if (results->standings->floor_cells > 0) {
        share_bar_draw(results->share_bar, canvas, cut_top(&space, BAR_HEIGHT, GAP));
        button = cut_bottom(&space, touch_least_size(canvas), GAP);
    }
    standings_draw_table(canvas, space, results->standings, results->room);
    if (!results->picture_key) {
        return (Box){0};
    }
    draw_picture_button(canvas, button, results->picture_key);
    return button;
}
