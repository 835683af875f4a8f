// The choice of what a new map starts from.
#include "editor/fields.h"

#include "document/new_map.h"

static const struct {
    const char *name;
    const char *description;
} KINDS[NEW_MAP_KINDS] = {
    [NEW_QUEST] = {NC_("kind of map", "Quest"), N_("A puzzle, played a move at a time")},
    [NEW_ARENA] = {NC_("kind of map", "Arena"), N_("A world to race bots and friends in")},
    [NEW_CAVE] = {NC_("kind of map", "Cave"), N_("An arena that a formula carves")},
    [NEW_CUBE] = {NC_("kind of map", "Cube"), N_("A curved arena, three rooms to a corner")},
    [NEW_HYPERBOLIC] = {NC_("kind of map", "Hyperbolic"),
                        N_("A curved arena, five rooms to a corner")},
};

static bool kind_button(Form *form, Box *space, NewMapKind kind) {
    Box box = cut_top(space, fmaxf(form_row_height(form), 46), GAP);
    bool pressed = form_tile(form, box, translated(KINDS[kind].name));
    box = box_centred(tile_inside(box), tile_inside(box).width, 40);
    canvas_label(form->canvas, cut_top(&box, line_height(plain_text()), 0), in_bold(plain_text()),
                 "%s", translated(KINDS[kind].name));
    canvas_label(form->canvas, box, small_text(), "%s", translated(KINDS[kind].description));
    return pressed;
}

static void start(Editor *editor, NewMapKind kind, Topology topology) {
    Map map = new_map(kind, topology);
    editor_start_over(editor, &map);
}

static void run_new_map(Menu *menu) {
    Topology *topology = menu_state(menu);
    Editor *editor = editor_in(menu);
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    cut_heading(form->canvas, space, _("Choose a surface"));
    // The map behind the card shows the choice, while that can cost nothing.
    if (surface_row(form, space, topology) && editor->document.step_count == 0 &&
        editor->file.original.size == 0) {
        start(editor, NEW_QUEST, *topology);
    }
    cut_heading(form->canvas, space, _("What will you make on it?"));
    for (int kind = 0; kind < NEW_MAP_KINDS; kind++) {
        if (kind_button(form, space, (NewMapKind)kind)) {
            start(editor, (NewMapKind)kind, *topology);
            menu->command = MENU_BACK;
        }
    }
    menu_back_button(menu);
}

static void open_new_map(Menu *menu) {
    *(Topology *)menu_state(menu) = editor_in(menu)->document.map.topology;
    menu->form.focus = TOPOLOGY_COUNT + NEW_QUEST;
}

const Page NEW_MAP_PAGE = {.title = N_("New map"),
                           .run = run_new_map,
                           .state_size = sizeof(Topology),
                           .open = open_new_map};
