#include "ui/score_card.h"

#include "system/translate.h"
#include "ui/pieces.h"

static const float DETAIL_HEIGHT = 18;

int beats_until(const Match *match, Tick tick, int ticks_per_beat) {
    Tick left = tick - match->world.tick;
    return left > 0 ? (int)((left + ticks_per_beat - 1) / ticks_per_beat) : 0;
}

int seconds_left_in_phase(const Match *match) {
    return beats_until(match, match->phase_ends, match_ticks_per_second(match));
}

static Text points_in_words(int points) {
    return text_of(ngettext("%d point", "%d points", points), points);
}

static Text detail_of(const Scene *scene, const Shares *shares) {
    const Match *match = scene->match;
    const Player *player = &match->players[scene->followed];
    // The figure above is then a share, and the words run on from it.
    if (shares_are_known(shares)) {
        // Translators: This is under a share such as "23%". %s is a score or a name.
        return text_of(_("of the land · %s"), scene->follows_own
                                                  ? points_in_words(player->tally.score).text
                                                  : player->profile.name);
    }
    if (!scene->follows_own) {
        return text_of(_("Watching %s"), player->profile.name);
    }
    if (match_rules(match)->points_to_win) {
        return text_of(_("First to %d"), match_rules(match)->points_to_win(match));
    }
    if (match_rules(match)->one_life) {
        int alive = match_headcount(match).sides_alive;
        // Translators: %d counts the snakes or teams that are left.
        return text_of(ngettext("%d alive", "%d alive", alive), alive);
    }

    const Snake *snake = &match->world.snakes[scene->followed];
    return snake->alive ? text_of(_("Length %d"), snake_length(snake)) : text_of(_("Get ready…"));
}

static void draw_hand(Canvas *canvas, Box *row, const Scene *scene) {
    const Match *match = scene->match;
    const SnakePose *pose = &scene->poses[scene->followed];
    if (!match->options.handed_fruit || !match->world.space->can_mirror ||
        match->world.rules.keeps_tails || !pose->alive) {
        return;
    }
    bool left = pose->head_segment.mirrored;
    // Translators: L and R are drawn on the fruit, so keep them. Seven letters fit.
    const char *words = left ? _("Eats L") : _("Eats R");
    TextStyle style = {.size = 12, .colour = INK, .bold = true};
    float width = fminf(canvas_text_width(canvas, style, words), 0.35f * row->width);
    canvas_label(canvas, cut_right(row, width, 2), style, "%s", words);
    canvas_swatch(canvas, cut_right(row, 11, 4),
                  colour_for_screen(item_colour(left ? ITEM_LEFT_FRUIT : ITEM_RIGHT_FRUIT), 1));
}

void score_card_draw(Canvas *canvas, Box card, const Scene *scene, const Shares *shares) {
    const Match *match = scene->match;
    int seat = scene->followed;
    int seconds = seconds_left_in_phase(match);
    canvas_card(canvas, card);
    Box space = box_inset(card, 10, 5);
    Box detail = cut_bottom(&space, DETAIL_HEIGHT, 0);
    Box clock = box_centred(cut_right(&space, 62, 4), 62, 27);
    canvas_box(canvas, clock, clock.height / 2, seconds <= 10 ? ALARM : INK);
    canvas_label(canvas, box_inset(clock, 5, 0),
                 (TextStyle){.size = 18, .colour = PANEL, .align = ALIGN_CENTRE, .bold = true},
                 "%d:%02d", seconds / 60, seconds % 60);
    if (seat == SNAKE_NONE) {
        canvas_label(canvas, detail, (TextStyle){.size = 13, .colour = FAINT_INK},
                     _("Nobody is playing"));
        return;
    }
    canvas_swatch(canvas, cut_left(&space, 18, 7),
                  colour_for_screen(player_colour(match, seat), 1));
    Text figure = shares_are_known(shares) ? shares_of_side(shares, match, seat)
                                           : text_of("%d", match->players[seat].tally.score);
    canvas_label(canvas, space, (TextStyle){.size = 28, .colour = INK, .bold = true}, "%s",
                 figure.text);
    draw_hand(canvas, &detail, scene);
    canvas_label(canvas, detail, (TextStyle){.size = 13, .colour = FAINT_INK}, "%s",
                 detail_of(scene, shares).text);
}

Text moves_and_par(const Map *map, int moves) {
    if (!map->par) {
        return text_of(ngettext("%d move", "%d moves", moves), moves);
    }
    // Translators: Par is the fewest moves that solve the quest.
    return text_of(ngettext("%d move · par %d", "%d moves · par %d", moves), moves, map->par);
}

void score_card_draw_quest(Canvas *canvas, Box card, const Scene *scene) {
    const Map *map = scene_map(scene);
    int moves = scene->match->quest.moves.count;
    canvas_card(canvas, card);
    Box space = box_inset(card, 10, 7);
    // On a flat board the snake wears its hand.
    if (!scene->is_flat_board && scene->followed != SNAKE_NONE && map_has_handed_food(map)) {
        Box sign = cut_right(&space, 26, 2);
        canvas_label(canvas, cut_top(&sign, 18, 0),
                     (TextStyle){.size = 11, .colour = FAINT_INK, .align = ALIGN_CENTRE},
                     _("eats"));
        piece_draw_food(canvas, box_middle(sign), 36,
                        food_of_hand(scene->poses[scene->followed].head_segment.mirrored));
    }
    const char *name = translated_map_text(map->name);
    TextStyle style = {.size = 17, .colour = INK, .bold = true};
    // In smaller letters, a long name has room for two rows.
    bool is_tight =
        space.width < 150 || 0.85f * canvas_text_width(canvas, style, name) > space.width;
    if (is_tight) {
        style.size = 14;
    }
    Box last_row = cut_bottom(&space, is_tight ? 16 : space.height / 2, 0);
    canvas_label(canvas, space, style, "%s", name);
    canvas_label(
        canvas, last_row,
        (TextStyle){.size = is_tight ? 12 : 15, .colour = moves <= map->par ? GOLD : FAINT_INK},
        "%s", moves_and_par(map, moves).text);
}
