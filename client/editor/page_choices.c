// All the tools or all the tiles, for a screen whose bar cannot hold them.
#include "editor/editor_pages.h"

static void run_choices(Menu *menu) {
    const Choices *choices = *(const Choices **)menu_state(menu);
    Editor *editor = editor_in(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    Grid grid = grid_of(space, fmaxf(editor_button_size(form) + 14, choices->button_width(form)),
                        editor_button_size(form), GAP);
    for (int place = 0; place < choices->count(editor); place++) {
        // Symmetry is no tool of its own, and may take several presses.
        if (choices->run(editor, form, cut_cell(&grid), place) &&
            choices->chosen(editor) == place) {
            menu->command = MENU_BACK;
        }
    }
    menu_back_button(menu);
}

static const Page TOOLS_PAGE = {
    .title = N_("Tools"), .run = run_choices, .state_size = sizeof(const Choices *)};
static const Page TILES_PAGE = {
    .title = N_("Tiles"), .run = run_choices, .state_size = sizeof(const Choices *)};

void open_choices_page(Menu *menu, const Choices *choices) {
    menu_open_with(menu, choices == &TOOL_CHOICES ? &TOOLS_PAGE : &TILES_PAGE, &choices,
                   sizeof(const Choices *));
}
