#include "ui/quest_cards.h"

#include "system/translate.h"
#include "ui/flat_board.h"
#include "ui/minimap.h"

// This has room for two rows of small letters.
static const float TITLE_HEIGHT = 22;
static const float SIGN_WIDTH = 20;

static void draw_surface_title(Canvas *canvas, Box row, Topology topology, float size) {
    Box sign = cut_left(&row, SIGN_WIDTH, 2);
    piece_draw_surface(canvas, box_middle(sign), 1.3f * SIGN_WIDTH, topology);
    // Translators: This is short for "Projective plane".
    const char *short_title = C_("surface", "Projective");
    const char *title =
        topology == TOPOLOGY_PROJECTIVE && row.width < 130 ? short_title : surface_title(topology);
    TextStyle style = {.size = size, .colour = INK, .bold = true};
    if (0.85f * canvas_text_width(canvas, style, title) > row.width) {
        style.size = 11;
    }
    // The sign has to do on the smallest cards.
    if (canvas_least_width(canvas, style, title) <= row.width &&
        canvas_label_height(canvas, row.width, style, title) <= row.height) {
        canvas_label(canvas, row, style, "%s", title);
    }
}

void quest_card_draw_state(Canvas *canvas, Box card, const Scene *scene) {
    const World *world = &scene->match->world;
    canvas_card(canvas, card);
    Box space = box_inset(card, 8, 7);
    draw_surface_title(canvas, cut_top(&space, space.height / 2, 0), world->fold.to, 15);
    if (scene->followed == SNAKE_NONE || !world->snakes[scene->followed].alive) {
        return;
    }
    const Snake *snake = &world->snakes[scene->followed];
    TextStyle style = {.size = 14, .colour = FAINT_INK};
    if (map_has_handed_food(scene_map(scene))) {
        Box sign = cut_right(&space, 24, 2);
        piece_draw_food(canvas, box_middle(sign), 34, food_of_hand(snake_head(snake).mirrored));
        if (space.width > 120) {
            // Translators: It stands by a picture of the food that the snake can eat. Five letters
            // fit.
            canvas_label(canvas, cut_right(&space, 32, 0), style, _("eats"));
        }
    }
    canvas_label(canvas, space, style, _("Length %d"), snake_length(snake));
}

void quest_card_draw_fold(Canvas *canvas, Box card, const Scene *scene, Topology topology) {
    canvas_card(canvas, card);
    if (scene->has_tried_fold && scene->tried_fold == topology) {
        canvas_edged_box(canvas, card, 4, PANEL, 3, ACCENT);
    }
    Box space = box_inset(card, 4, 4);
    Box title = cut_bottom(&space, TITLE_HEIGHT, 0);
    flat_board_draw_fold(canvas, space, scene, topology);
    draw_surface_title(canvas, title, topology, 12);
}
