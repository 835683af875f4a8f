// The keys of the map: its words and its rules, and on a second page how it looks.
#include "editor/fields.h"

#include "document/new_map.h"
#include "menu/pages.h"
#include "ui/titles.h"

typedef struct {
    char name[MAP_NAME_CAPACITY];
    char author[MAP_AUTHOR_CAPACITY];
    char hint[MAP_HINT_CAPACITY];
    TypedNumber length;
    TypedNumber par;
} SettingsPage;

static void open_settings(Menu *menu) {
    SettingsPage *page = menu_state(menu);
    const Map *map = &editor_in(menu)->document.map;
    // A name that nobody chose is only the field's example, so typing replaces it.
    if (!map_has_new_maps_name(map)) {
        memcpy(page->name, map->name, sizeof page->name);
    }
    memcpy(page->author, map->author, sizeof page->author);
    memcpy(page->hint, map->hint, sizeof page->hint);
}

static void run_words(Menu *menu, Box *space, SettingsPage *page, Map *map) {
    Form *form = &menu->form;
    text_field(menu, form_row(form, space),
               (TextField){_("Name"), map->name, page->name, sizeof page->name});
    text_field(menu, form_row(form, space),
               (TextField){_("Author"), _("Who made it"), page->author, sizeof page->author});
    text_field(menu, form_row(form, space),
               (TextField){_("Hint"), _("A word of help"), page->hint, sizeof page->hint});
    // A map always has a name.
    if (page->name[strspn(page->name, " ")]) {
        set_trimmed(map->name, sizeof map->name, page->name);
    }
    set_trimmed(map->author, sizeof map->author, page->author);
    set_trimmed(map->hint, sizeof map->hint, page->hint);
}

static void run_quest_rules(Menu *menu, Box *space, SettingsPage *page, Map *map) {
    Form *form = &menu->form;
    number_row(menu, space, (NumberRange){_("Par"), 0, QUEST_MOST_MOVES, 1}, &page->par, &map->par);
    form_toggle(form, form_row(form, space), _("Tails can pull boxes"), &map->pull);
    form_toggle(form, form_row(form, space), _("Folds cut snakes"), &map->cutting);
}

static void run_mode(Form *form, Box *space, Map *map) {
    const char *shown = map->mode ? translated(MODE_RULES[map->mode - 1]->title) : _("Any mode");
    int step = form_stepper(form, form_row(form, space), _("Made for"), shown);
    map->mode = (map->mode + step + MODE_COUNT + 1) % (MODE_COUNT + 1);
    if (map->mode == MODE_QUEST + 1) {
        map->mode += step;
    }
}

static void run_arena_rules(Form *form, Box *space, Map *map) {
    const char *const answers[] = {_("As usual"), _("Yes"), _("No"), NULL};
    run_mode(form, space, map);
    bool is_deadly = map->edges == EDGES_DEADLY;
    form_toggle(form, form_row(form, space), _("Walls are deadly"), &is_deadly);
    map->edges = is_deadly ? EDGES_DEADLY : EDGES_SLIDE;
    int folds = map->states_folds ? 2 - map->folds : 0;
    if (form_choice(form, form_row(form, space), _("Survival folds it"), &folds, answers)) {
        map->states_folds = folds > 0;
        map->folds = folds == 1;
    }
}

// What only the other kind has would be a warning that the page offers no way to mend.
static void run_kind(Form *form, Box *space, Map *map) {
    const char *const kinds[] = {C_("kind of map", "Arena"), C_("kind of map", "Quest"), NULL};
    int kind = (int)map->kind;
    if (!form_choice(form, form_row(form, space), _("Kind"), &kind, kinds)) {
        return;
    }
    map->kind = (MapKind)kind;
    map->view = map->kind == MAP_QUEST || map->room_size ? VIEW_UNFOLDED : VIEW_SURFACE;
    map->cutting = false;
    map->mode = 0;
}

static void run_settings(Menu *menu) {
    SettingsPage *page = menu_state(menu);
    Map *map = &editor_in(menu)->document.map;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    run_words(menu, space, page, map);
    surface_row(form, space, &map->topology);
    Box row = form_row(form, space);
    Text size = text_of(_("Size: %d × %d"), map->width, map->height);
    page_button(menu, cut_column(&row, 2, GAP), (PageLink){size.text, &MAP_SIZE_PAGE});
    page_button(menu, row, (PageLink){C_("appearance", "Look"), &MAP_LOOK_PAGE});
    run_kind(form, space, map);
    number_row(menu, space, (NumberRange){_("Snake's length"), 1, MAP_LONGEST_START, 1},
               &page->length, &map->start_length);
    if (map->kind == MAP_QUEST) {
        run_quest_rules(menu, space, page, map);
    } else {
        run_arena_rules(form, space, map);
    }
    row = form_row(form, space);
    if (map->kind == MAP_ARENA || map->field[0]) {
        page_button(menu, cut_column(&row, 2, GAP),
                    (PageLink){C_("kind of map", "Cave"), &CAVE_PAGE});
    }
    page_button(menu, row, (PageLink){_("Start again"), &NEW_MAP_PAGE});
    menu_back_button(menu);
    commit_page(menu);
}

typedef struct {
    TypedNumber grey;
    TypedNumber rooms;
} LookPage;

static void run_look(Menu *menu) {
    LookPage *page = menu_state(menu);
    Map *map = &editor_in(menu)->document.map;
    Form *form = &menu->form;
    Box *space = menu_card(menu, NARROW_CARD, FITTED_CARD);
    int step = form_stepper(form, form_row(form, space), _("First view"), view_title(map->view));
    map->view = (View)(((int)map->view + step + VIEW_COUNT) % VIEW_COUNT);
    number_row(menu, space, (NumberRange){_("Grey, in per cent"), 0, 100, 10}, &page->grey,
               &map->grey);
    bool is_curved = map->room_size > 0;
    if (form_toggle(form, form_row(form, space), _("Curved rooms"), &is_curved)) {
        map->room_size = is_curved ? MAP_SMALLEST_SIDE : 0;
    }
    if (is_curved) {
        number_row(menu, space,
                   (NumberRange){_("A room's width"), MAP_SMALLEST_SIDE, MAP_LARGEST_ROOM, 1},
                   &page->rooms, &map->room_size);
    }
    cut_paragraph(
        form->canvas, space, small_text(),
        _("A curved map is square rooms, joined by portals so that three or five meet at "
          "every corner. It is easiest to start again from a cube or a hyperbolic arena."));
    menu_back_button(menu);
    commit_page(menu);
}

const Page MAP_SETTINGS_PAGE = {.title = N_("Map settings"),
                                .run = run_settings,
                                .state_size = sizeof(SettingsPage),
                                .open = open_settings};
const Page MAP_LOOK_PAGE = {
    .title = NC_("appearance", "Look"), .run = run_look, .state_size = sizeof(LookPage)};
