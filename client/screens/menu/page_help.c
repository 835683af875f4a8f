// How to play, and the keys as they are bound now.
#include "menu/pages.h"

#include "base/alloc.h"
#include "system/translate.h"

static const struct {
    const char *title;
    const char *text;
} TOPICS[] = {
    {N_("Eat and grow"),
     N_("Gold balls are food. Longer snakes earn more for each bite, and win head-on. Walls turn "
        "you "
        "aside; bodies do not. A snake that runs into yours is worth 10 points.")},
    {N_("Fold the world"),
     N_("Run under a floating model, and the arena becomes that shape. Its edges "
        "join anew: on the small map, edges of one colour lead to each other.")},
    {N_("Territory"),
     N_("Your path paints the floor, and a loop takes all that it cuts off. A belt round "
        "a torus cuts off nothing, until a fold tears its seam.")},
    {N_("Cutting and trails"),
     N_("Triggers are picked up, and you choose when to fire. The red seams "
        "tear, and cut any snake that lies across them.")},
    {N_("Mirrors and portals"),
     N_("Some edges and portals flip you over. Left is still left, but the "
        "world is the other way round.")},
    {N_("Quests"),
     N_("Reach the green cone, one move at a time. Boxes on all the targets open the pink "
        "doors. A blue flag saves your place.")},
};

static void draw_keys(Canvas *canvas, Box *space, const Controls *controls) {
    cut_heading(canvas, space, _("Controls"));
    if (controls->touch.is_in_use) {
        cut_paragraph(
            canvas, space, plain_text(),
            // Translators: Boost, Fire, World and View are the labels of touch buttons.
            _("Tap an arrow or swipe to steer. Hold Boost to go faster, and tap Fire when "
              "you hold a fold. World shows the whole shape, and View changes how you see it."));
        cut_paragraph(
            canvas, space, plain_text(),
            // Translators: Undo, Flag, Again, Pull and Other are the labels of touch buttons.
            _("In a quest, Undo takes back a move, Flag goes back to the flag, and Again "
              "starts afresh. Hold Pull to drag a box, and tap Other to change snakes."));
        return;
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        Box row = cut_top(space, line_height(plain_text()), 0.5f * GAP);
        cut_right_label(canvas, &row, in_bold(in_colour(small_text(), INK)),
                        controls_label(controls, action).text);
        canvas_label(canvas, row, small_text(), "%s", translated(ACTIONS[action].title));
    }
    cut_top(space, GAP, 0);
}

static void run_help(Menu *menu) {
    Form *form = &menu->form;
    Box *space = menu_card(menu, WIDE_CARD + 120, FITTED_CARD);
    Columns columns = columns_begin(space, 3, 260, WIDE_GAP + GAP);
    if (!menu->screen) {
        Box *first = column_at(&columns, 0);
        if (form_main_button(form, form_main_row(form, first), _("Play the first game"))) {
            play_first_game(menu);
        }
        cut_top(first, GAP, 0);
    }
    for (int i = 0; i < COUNT_OF(TOPICS); i++) {
        Box *column = column_at(&columns, 2 * i / COUNT_OF(TOPICS));
        cut_heading(form->canvas, column, translated(TOPICS[i].title));
        canvas_wrapped(form->canvas, column, plain_text(), WIDE_GAP, translated(TOPICS[i].text));
    }
    draw_keys(form->canvas, column_at(&columns, 2), &menu->context->controls);
    columns_end(&columns);
    menu_back_button(menu);
}

const Page HELP_PAGE = {.title = N_("How to play"), .run = run_help};
