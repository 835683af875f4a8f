// The editor's own page: the stage, with bars of buttons round it.
#include "editor/editor_pages.h"

#include "base/numbers.h"
#include "connection/map_request.h"
#include "document/new_map.h"
#include "editor/keys.h"
#include "editor/pointers.h"
#include "editor/stage.h"
#include "mapfile/map_load.h"
#include "menu/pages.h"
#include "ui/pieces.h"

static const float BUTTON_GAP = 4;
static const float BAR_MARGIN = 6;
// On a narrower stage the advice has two lines.
static const float WIDE_ENOUGH_FOR_ADVICE = 700;
// The stage is the page's first widget.
enum { STAGE_FOCUS = 0, TOP_BUTTONS = 7 };

typedef struct {
    Editor *editor;
    // Back has been refused once, since the map could not be saved.
    bool has_warned;
} EditorPage;

typedef struct {
    Box top;
    Box tools;
    Box tiles;
    Box status;
    Box advice;
    Box stage;
} EditorLayout;

static float bar_width(const Editor *editor, const Form *form, float height,
                       const Choices *choices) {
    float pitch = editor_button_size(form) + BUTTON_GAP;
    int rows = max_int((int)((height - 2 * BAR_MARGIN + BUTTON_GAP) / pitch), 1);
    float button_width = editor_button_size(form) + (canvas_is_small(form->canvas) ? 2 : 12);
    button_width = fmaxf(button_width, choices->button_width(form) + 0.1f);
    return (choices->count(editor) > rows ? 2 : 1) * (button_width + BUTTON_GAP) - BUTTON_GAP +
           2 * BAR_MARGIN;
}

// Upright, the bars are at the bottom, under the thumbs.
static EditorLayout lay_out(const Editor *editor, const Form *form) {
    const Canvas *canvas = form->canvas;
    Box space = {0, 0, canvas->width, canvas->height};
    float bar_height = editor_button_size(form) + 2 * BAR_MARGIN;
    EditorLayout layout = {.top = cut_top(&space, bar_height, 0)};
    bool is_narrow = canvas->width < CANVAS_LEAST_WIDTH && canvas->height > 5 * bar_height;
    if (canvas->height > canvas->width || is_narrow) {
        layout.tiles = cut_bottom(&space, bar_height, 0);
        layout.tools = cut_bottom(&space, bar_height, 0);
    } else {
        layout.tools = cut_left(&space, bar_width(editor, form, space.height, &TOOL_CHOICES), 0);
        layout.tiles = cut_right(&space, bar_width(editor, form, space.height, &TILE_CHOICES), 0);
    }
    layout.status = cut_bottom(&space, bar_height, 0);
    if (space.height > 3 * bar_height) {
        float lines = space.width < WIDE_ENOUGH_FOR_ADVICE ? 2 : 1;
        layout.advice = cut_bottom(&space, lines * line_height(small_text()) + 4, 0);
    }
    layout.stage = space;
    return layout;
}

// Returns the room inside it.
static Box draw_bar(Canvas *canvas, Box box) {
    canvas_edged_box(canvas, box, 0, v4(glms_vec3(PANEL), 1), 0.5f, CREASE);
    return box_inset(box, BAR_MARGIN, BAR_MARGIN);
}

// A bar that cannot hold them all ends with the chosen one, and a button that leads to the rest.
static void run_choices(Menu *menu, Editor *editor, Box bar, const Choices *choices) {
    Form *form = &menu->form;
    Box space = draw_bar(form->canvas, bar);
    float size = editor_button_size(form);
    Grid grid = grid_of(&space, choices->button_width(form), size, BUTTON_GAP);
    int room = grid.columns * (int)((space.height + BUTTON_GAP + 0.01f) / (size + BUTTON_GAP));
    int count = choices->count(editor);
    int shown = count <= room ? count : room - 1;
    for (int i = 0; i < shown; i++) {
        int place = i == shown - 1 ? max_int(i, choices->chosen(editor)) : i;
        if (choices->run(editor, form, cut_cell(&grid), place)) {
            editor_stop_solution(editor);
            form->focus = STAGE_FOCUS;
        }
    }
    if (shown < count &&
        editor_button(form, cut_cell(&grid), ICON_MORE, translated(choices->title), BUTTON_PLAIN)) {
        open_choices_page(menu, choices);
    }
}

// Returns false, and says why, if the map has an error.
static bool take_playable_text(Editor *editor, Bytes *text) {
    pointers_let_go(editor);
    editor_stop_solution(editor);
    checker_catch_up(&editor->checker, &editor->file);
    if (!editor->checker.review.space) {
        toast_show(&editor->context->toast, "%s", editor->checker.review.problem.text);
        return false;
    }
    map_file_text(&editor->file, text);
    return true;
}

static void try_map(Menu *menu, Editor *editor) {
    Bytes text = {0};
    if (!take_playable_text(editor, &text)) {
        return;
    }
    const Map *map = &editor->checker.review.space->map;
    PlayRequest request = {
        .map = path_for_user(USER_CACHE, "trial.map"), .returns_to_page = true, .is_trial = true};
    map_request_choose_game(&request, map->kind, map_mode(map), map_floor_count(map));
    request.room.speed = menu->context->preferences.room.speed;
    Error error;
    if (directory_create(path_folder(request.map.text).text, &error) &&
        file_replace(request.map.text, text.data, text.size, &error)) {
        menu_play(menu, &request);
    } else {
        toast_show(&menu->context->toast, _("The map cannot be tried: %s"), error.text);
    }
    bytes_free(&text);
}

static void send_map(Menu *menu, Editor *editor) {
    Bytes text = {0};
    if (take_playable_text(editor, &text)) {
        open_send_page(menu, &text);
    }
    bytes_free(&text);
}

static void leave(Menu *menu, EditorPage *page) {
    if (page->editor->file.failure.text[0] && !page->has_warned) {
        page->has_warned = true;
        toast_show(&menu->context->toast,
                   _("The map is not saved. Send it to keep it, or go back again to lose it."));
        return;
    }
    menu->command = MENU_BACK;
}

static void draw_name(Canvas *canvas, Box box, const Editor *editor) {
    if (box.width < 80) {
        return;
    }
    box = box_inset(box, GAP, 3);
    const char *state = map_file_is_saved(&editor->file) ? _("Saved") : "";
    if (editor->file.on_disk.size == 0) {
        state = _("It is saved as you draw.");
    }
    cut_bottom_label(canvas, &box, small_text(), state);
    canvas_label(canvas, box, large_text(), "%s", editor->document.map.name);
}

static void run_history(Form *form, Box undo, Box redo, Editor *editor) {
    const Document *document = &editor->document;
    bool undoes = editor_button(form, undo, ICON_UNDO, C_("editor button", "Undo"),
                                document->position > 0 ? BUTTON_PLAIN : BUTTON_IDLE);
    bool redoes =
        editor_button(form, redo, ICON_REDO, C_("editor button", "Redo"),
                      document->position < document->step_count ? BUTTON_PLAIN : BUTTON_IDLE);
    if (undoes || redoes) {
        editor_stop_solution(editor);
        tools_edit(&editor->tools, undoes ? EDIT_UNDO : EDIT_REDO);
    }
}

static void run_top_bar(Menu *menu, EditorPage *page, Box bar) {
    Editor *editor = page->editor;
    Form *form = &menu->form;
    Box row = draw_bar(form->canvas, bar);
    float width = fminf((row.width + BUTTON_GAP) / TOP_BUTTONS - BUTTON_GAP, 64);
    if (editor_button(form, cut_left(&row, width, BUTTON_GAP), ICON_BACK,
                      C_("editor button", "Back"), BUTTON_PLAIN)) {
        leave(menu, page);
    }
    if (editor_button(form, cut_left(&row, width, BUTTON_GAP), ICON_SETTINGS,
                      C_("editor button", "Map"), BUTTON_PLAIN)) {
        menu_open(menu, &MAP_SETTINGS_PAGE);
    }
    Box rest = cut_right(&row, (TOP_BUTTONS - 2) * (width + BUTTON_GAP) - BUTTON_GAP, 0);
    draw_name(form->canvas, row, editor);
    Box undo = cut_left(&rest, width, BUTTON_GAP);
    run_history(form, undo, cut_left(&rest, width, BUTTON_GAP), editor);
    bool folds = editor->stage.flat.width > 0;
    if (editor_button(form, cut_left(&rest, width, BUTTON_GAP), folds ? ICON_FOLDED : ICON_FLAT,
                      folds ? C_("editor button", "Fold") : C_("editor button", "Unfold"),
                      BUTTON_PLAIN)) {
        stage_change_panes(editor);
    }
    if (editor_button(form, cut_left(&rest, width, BUTTON_GAP), ICON_SEND,
                      C_("editor button", "Send"), BUTTON_PLAIN)) {
        send_map(menu, editor);
    }
    const char *label = menu->context->controls.touch.is_in_use ? C_("editor button", "Try")
                                                                : C_("editor button", "Try (F2)");
    if (editor_button(form, rest, ICON_PLAY, label, BUTTON_MAIN) ||
        event_is_key(&form->event, TRY_KEY)) {
        try_map(menu, editor);
    }
}

static void draw_advice(Canvas *canvas, Box box, const char *advice) {
    TextStyle style = centred(in_colour(small_text(), shown_named(COLOUR_WHITE)));
    box = box_inset(box, GAP, 2);
    float height = canvas_wrapped_height(canvas, box.width, style, advice);
    while (height > box.height + 1 && style.size > 0.8f * small_text().size) {
        style.size -= 1;
        height = canvas_wrapped_height(canvas, box.width, style, advice);
    }
    // The advice can be done without, and half of it would be no use.
    if (height > box.height + 1) {
        return;
    }
    Box lines = cut_bottom(&box, height, 0);
    canvas_wrapped(canvas, &lines, style, 0, advice);
}

// Escape first ends whatever is under way.
static void run_escape(Menu *menu, EditorPage *page) {
    Editor *editor = page->editor;
    Tools *tools = &editor->tools;
    if (editor->solution) {
        editor_stop_solution(editor);
    } else if (tools->drag != DRAG_NONE || tools->portals.selected != NO_PORTAL ||
               tools->portals.has_first_end || selection_exists(&tools->selection)) {
        pointers_let_go(editor);
        tools_let_go(tools);
    } else if (menu->form.event.type != SDL_MOUSEBUTTONDOWN) {
        leave(menu, page);
    }
}

static void run_editor(Menu *menu) {
    EditorPage *page = menu_state(menu);
    Editor *editor = page->editor;
    Form *form = &menu->form;
    int depth = menu->depth;
    menu->header = (Box){0};
    EditorLayout layout = lay_out(editor, form);
    Box stage = canvas_place_of_widget(form->canvas, layout.stage);
    stage_place(editor, stage);
    if (form_area(form, layout.stage, _("The map"))) {
        keys_run_cursor(editor, form);
    }
    keys_run_shortcuts(editor, form);
    if (form_take(form, PRESS_BACK)) {
        run_escape(menu, page);
    }
    run_choices(menu, editor, layout.tools, &TOOL_CHOICES);
    run_choices(menu, editor, layout.tiles, &TILE_CHOICES);
    run_top_bar(menu, page, layout.top);
    status_run(editor, form, draw_bar(form->canvas, layout.status));
    if (!editor->solution) {
        draw_advice(form->canvas, layout.advice, editor_advice(editor));
    }
    editor->is_covered = menu->depth > depth;
    if (editor->is_covered) {
        pointers_let_go(editor);
        tools_let_go(&editor->tools);
        editor_stop_solution(editor);
        return;
    }
    if (form->was_used) {
        editor_note_change(editor);
    }
    if (form->event_count == 0) {
        pointers_catch_up(editor);
    }
    vec2s window = window_size(&menu->context->window);
    vec2s scale = v2(window.x / form->canvas->width, window.y / form->canvas->height);
    Touch *touch = &menu->context->controls.touch;
    touch->drawing_from = times2(v2(stage.x, stage.y), scale);
    touch->drawing_size = times2(v2(stage.width, stage.height), scale);
}

// Under another page, the map goes in the room that a narrow card leaves.
static Box room_beside_card(const Canvas *canvas) {
    Box room = {0, 0, canvas->width, canvas->height};
    if (canvas->height > canvas->width) {
        return cut_top(&room, 0.4f * canvas->height, 0);
    }
    cut_left(&room, NARROW_CARD + 0.04f * canvas->width + WIDE_GAP, 0);
    return room;
}

static void draw_editor(Menu *menu, void *state, const Target *target) {
    Editor *editor = ((EditorPage *)state)->editor;
    Canvas *canvas = &menu->context->canvas;
    bool is_on_top = menu_state(menu) == state;
    canvas_set_size(canvas, target->width, target->height);
    Panes choice = editor->stage.choice;
    if (menu->stack[menu->depth - 1].page == &NEW_MAP_PAGE) {
        editor->stage.choice = PANES_FOLDED;
    }
    Box room = is_on_top ? lay_out(editor, &menu->form).stage : room_beside_card(canvas);
    stage_place(editor, canvas_place_of_widget(canvas, room));
    editor->stage.choice = choice;
    stage_draw(editor, target, is_on_top);
}

static bool take_editor_event(Menu *menu, const SDL_Event *event) {
    EditorPage *page = menu_state(menu);
    return pointers_take_event(page->editor, event, menu->form.event_count > 0);
}

static bool update_editor(void *state, Nanos now) {
    return editor_update(((EditorPage *)state)->editor, now);
}

static void close_editor(void *state) {
    editor_destroy(((EditorPage *)state)->editor);
}

static const Page EDITOR_PAGE = {.title = N_("Editor"),
                                 .run = run_editor,
                                 .state_size = sizeof(EditorPage),
                                 .update = update_editor,
                                 .close = close_editor,
                                 .draw_behind = draw_editor,
                                 .take_event = take_editor_event};

Editor *editor_in(const Menu *menu) {
    for (const OpenPage *opened = menu->stack; opened < menu->stack + menu->depth; opened++) {
        if (opened->page == &EDITOR_PAGE) {
            return ((const EditorPage *)opened->state)->editor;
        }
    }
    return NULL;
}

void open_editor(Menu *menu, Editor *editor) {
    EditorPage page = {.editor = editor};
    bool is_new = !editor->document.map.tiles;
    if (is_new) {
        Map first = new_map(NEW_QUEST, TOPOLOGY_KLEIN);
        editor_start_over(page.editor, &first);
    }
    menu_open_with(menu, &EDITOR_PAGE, &page, sizeof page);
    if (is_new) {
        menu_open(menu, &NEW_MAP_PAGE);
    }
}
