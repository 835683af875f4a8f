#include "editor/editor_pages.h"

#include "base/alloc.h"

static Text verdict_of(const Editor *editor, vec4s *colour) {
    const Checker *checker = &editor->checker;
    if (checker->review.is_won_at_start) {
        *colour = GOLD;
        return text_of(_("It is won before the first move."));
    }
    switch (checker->verdict) {
    case SOLVED:
        return text_of(ngettext("It can be won in %d move.", "It can be won in %d moves.",
                                checker->solution.count),
                       checker->solution.count);
    case UNSOLVABLE:
        *colour = ALARM;
        return text_of(_("It cannot be won."));
    case GAVE_UP:
        *colour = GOLD;
        return text_of(_("It is too hard for the solver. Try it yourself."));
    default:
        *colour = FAINT_INK;
        return text_of(_("The solver is looking for a way to win…"));
    }
}

Text status_message(const Editor *editor, vec4s *colour) {
    const Review *review = &editor->checker.review;
    *colour = INK;
    if (editor->file.failure.text[0]) {
        *colour = ALARM;
        return text_of(_("Not saved: %s"), editor->file.failure.text);
    }
    if (editor->solution) {
        return text_of(_("Move %d of %d"), editor->solution->played, editor->solution->moves.count);
    }
    if (!review->space) {
        *colour = ALARM;
        return review->problem;
    }
    Text message = text_of(_("It is ready to play."));
    if (review->space->map.kind == MAP_QUEST) {
        message = verdict_of(editor, colour);
    } else if (review->problem.text[0]) {
        message = (Text){0};
        *colour = GOLD;
    }
    if (review->problem.text[0]) {
        text_append(&message, "%s%s", message.text[0] ? " " : "", review->problem.text);
    }
    return message;
}

typedef struct {
    Icon icon;
    const char *label;
    Edit edit;
} EditButton;

static const EditButton FOR_AREA[] = {{ICON_COPY, NC_("editor button", "Copy"), EDIT_DUPLICATE},
                                      {ICON_TURN, NC_("editor button", "Turn"), EDIT_TURN},
                                      {ICON_MIRROR, NC_("editor button", "Mirror"), EDIT_MIRROR},
                                      {ICON_DELETE, NC_("editor button", "Delete"), EDIT_DELETE}};
static const EditButton FOR_PORTAL[] = {
    {ICON_NARROWER, NC_("editor button", "Narrower"), EDIT_NARROW},
    {ICON_WIDER, NC_("editor button", "Wider"), EDIT_WIDEN},
    {ICON_MIRROR, NC_("editor button", "Mirror"), EDIT_MIRROR},
    {ICON_DELETE, NC_("editor button", "Delete"), EDIT_DELETE}};

static void run_edit_buttons(Editor *editor, Form *form, Box *row) {
    Tools *tools = &editor->tools;
    bool is_portal = tools->portals.selected != NO_PORTAL;
    bool mirrors = is_portal && editor->document.map.portals[tools->portals.selected].mirror;
    const EditButton *buttons = is_portal ? FOR_PORTAL : FOR_AREA;
    int count = COUNT_OF(FOR_AREA);
    Box strip = cut_right(row, (float)(count + 1) * (editor_button_size(form) + 4) - 4, GAP);
    for (int i = 0; i < count; i++) {
        ButtonLook look = mirrors && buttons[i].edit == EDIT_MIRROR ? BUTTON_CHOSEN : BUTTON_PLAIN;
        if (editor_button(form, cut_column(&strip, count + 1 - i, 4), buttons[i].icon,
                          translated(buttons[i].label), look)) {
            tools_edit(tools, buttons[i].edit);
        }
    }
    if (editor_button(form, strip, ICON_DONE, C_("editor button", "Done"), BUTTON_PLAIN)) {
        tools_let_go(tools);
        form->focus = 0;
    }
}

static void run_solution_button(Editor *editor, Form *form, Box *row) {
    const Checker *checker = &editor->checker;
    const Space *space = checker->review.space;
    if (!editor->solution &&
        (!space || space->map.kind != MAP_QUEST || checker->verdict != SOLVED)) {
        return;
    }
    Box box = cut_right(row, editor_button_size(form), GAP);
    if (editor->solution) {
        if (editor_button(form, box, ICON_STOP, C_("editor button", "Stop"), BUTTON_PLAIN)) {
            editor_stop_solution(editor);
        }
    } else if (editor_button(form, box, ICON_PLAY, C_("editor button", "Watch"), BUTTON_PLAIN)) {
        tools_let_go(&editor->tools);
        editor->solution = solution_player_create(&space->map, &checker->solution, clock_now());
    }
}

void status_run(Editor *editor, Form *form, Box box) {
    const Tools *tools = &editor->tools;
    if (tools->portals.selected != NO_PORTAL || selection_exists(&tools->selection)) {
        run_edit_buttons(editor, form, &box);
    } else {
        run_solution_button(editor, form, &box);
    }
    cut_left(&box, GAP, 0);
    TextStyle style = plain_text();
    Text message = status_message(editor, &style.colour);
    float height = canvas_wrapped_height(form->canvas, box.width, style, message.text);
    if (height > line_height(style)) {
        style.size = small_text().size;
        height = canvas_wrapped_height(form->canvas, box.width, style, message.text);
    }
    while (height > box.height && style.size > 0.8f * small_text().size) {
        style.size -= 1;
        height = canvas_wrapped_height(form->canvas, box.width, style, message.text);
    }
    if (box.width > 4 * style.size) {
        box = box_centred(box, box.width, fminf(height, box.height));
        canvas_wrapped(form->canvas, &box, style, 0, message.text);
    }
}
