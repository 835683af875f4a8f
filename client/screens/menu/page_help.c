// How to play, and the keys as they are bound now.
#include "menu/pages.h"

#include "base/alloc.h"

static const struct {
    const char *title;
    const char *text;
} TOPICS[] = {
    {"Eat and grow",
     "Gold balls are food. Longer snakes earn more for each bite, and win head-on. Walls turn you "
     "aside; bodies do not. A snake that runs into yours is worth 10 points."},
    {"Fold the world", "Run under a floating model, and the arena becomes that shape. Its edges "
                       "join anew: on the small map, edges of one colour lead to each other."},
    {"Territory", "Your path paints the floor, and a loop takes all that it cuts off. A belt round "
                  "a torus cuts off nothing, until a fold tears its seam."},
    {"Cutting and trails", "Triggers are picked up, and you choose when to fire. The red seams "
                           "tear, and cut any snake that lies across them."},
    {"Mirrors and portals", "Some edges and portals flip you over. Left is still left, but the "
                            "world is the other way round."},
    {"Quests", "Reach the green cone, one move at a time. Boxes on all the targets open the red "
               "doors. A blue flag saves your place."},
};

static void run_help(Menu *menu) {
    Canvas *canvas = &menu->context->canvas;
    Box space = menu_wide_panel(menu);
    vec2s at = v2(space.x + 2, space.y + 10);
    bool narrow = space_is_narrow(space);
    for (int i = 0; i < COUNT_OF(TOPICS); i++) {
        canvas_text(canvas, at, (TextStyle){.size = 15, .colour = GOLD, .bold = true}, "%s",
                    TOPICS[i].title);
        at.y += 38 + canvas_prose(canvas, v2(at.x, at.y + 24),
                                  (TextStyle){.size = 14,
                                              .colour = INK,
                                              .most_width = space.width - (narrow ? 4 : 270)},
                                  TOPICS[i].text);
    }
    vec2s first = narrow ? v2(space.x + 114, at.y) : v2(space.x + space.width - 150, space.y + 10);
    bool has_two_columns = narrow && !canvas_is_narrow(canvas);
    for (int action = 0; action < ACTION_COUNT; action++) {
        div_t place = div(action, has_two_columns ? (ACTION_COUNT + 1) / 2 : ACTION_COUNT);
        at = v2(first.x + 280 * (float)place.quot, first.y + 25 * (float)place.rem);
        canvas_text(canvas, at, (TextStyle){.size = 14, .colour = FAINT_INK}, "%s",
                    ACTIONS[action].title);
        canvas_text(
            canvas, v2(at.x - 14, at.y),
            (TextStyle){
                .size = 14, .colour = INK, .align = ALIGN_RIGHT, .bold = true, .most_width = 100},
            "%s", controls_label(&menu->context->controls, action).text);
    }
    menu_back_button(menu);
    Box foot = menu_foot(menu, 1);
    foot.width = 220;
    if (!menu->screen && form_button(&menu->form, foot, "Play the first game")) {
        play_first_game(menu);
    }
}

const Page HELP_PAGE = {.title = "How to play", .run = run_help};
