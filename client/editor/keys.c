#include "editor/keys.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "editor/stage.h"
#include "ui/text_edit.h"

#include <ctype.h>

// The view moves this far on the canvas for each press.
static const float VIEW_STEP = 40;
static const float ZOOM_STEP = 1.4f;

static int modifiers_of(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN ? event->key.keysym.mod : 0;
}

static Spot cursor_spot(const Editor *editor) {
    const Map *map = &editor->document.map;
    Spot spot = spot_at(editor->cursor.point);
    if (editor->tools.drag != DRAG_NONE) {
        return spot;
    }
    return (Spot){clamp_int(spot.x, 0, map->width - 1), clamp_int(spot.y, 0, map->height - 1)};
}

// It rests near the side that it faces, for the tools that work on sides.
static void put_cursor(Editor *editor, Spot spot) {
    Cursor *cursor = &editor->cursor;
    cursor->is_shown = true;
    cursor->point = add2(v2((float)spot.x + 0.5f, (float)spot.y + 0.5f),
                         scale2(side_vector((int)cursor->heading), 0.4f));
}

static bool press_at_cursor(Editor *editor) {
    put_cursor(editor, cursor_spot(editor));
    return tools_press(&editor->tools, (ToolPress){.point = editor->cursor.point, .reach = 0.15f});
}

static Spot next_spot(Editor *editor, Side way) {
    const Map *map = &editor->document.map;
    Spot spot = cursor_spot(editor);
    Spot next = {spot.x + side_dx(way), spot.y + side_dy(way)};
    Cell cell = unrolled_cell(map, next);
    bool is_for_sides = tool_works_on_sides(editor->tools.tool);
    if (!editor->cursor.is_shown || cell == CELL_NONE ||
        (is_for_sides && way != editor->cursor.heading)) {
        return spot;
    }
    // A shape that is being drawn reaches on over the unrolled map.
    if (editor->tools.drag != DRAG_NONE && !is_for_sides) {
        return next;
    }
    return (Spot){map_x(map, cell), map_y(map, cell)};
}

static void move_cursor(Editor *editor, Side way, int modifiers) {
    Tools *tools = &editor->tools;
    if (modifiers & KMOD_CTRL) {
        stage_move(editor, editor->stage.folded.width > 0 && editor->stage.zoom == 1,
                   scale2(side_vector((int)way), VIEW_STEP));
        return;
    }
    bool draws = modifiers & KMOD_SHIFT && tools->tool == TOOL_BRUSH && press_at_cursor(editor);
    Spot next = next_spot(editor, way);
    editor->cursor.heading = way;
    put_cursor(editor, next);
    tools_drag(tools, editor->cursor.point);
    if (draws) {
        const Map *map = &editor->document.map;
        Cell cell = unrolled_cell(map, tools->drag == DRAG_STROKE ? tools->pen.place : next);
        put_cursor(editor, (Spot){map_x(map, cell), map_y(map, cell)});
        tools_release(tools);
    }
    stage_reveal(editor, editor->cursor.point);
}

// A tool that needs two points takes a press at each.
static void use_cursor(Editor *editor) {
    Tools *tools = &editor->tools;
    bool is_second_press = tools->drag != DRAG_NONE;
    if (!is_second_press) {
        press_at_cursor(editor);
    }
    if (is_second_press || tools->tool == TOOL_BRUSH || tools->tool == TOOL_FILL ||
        tools->tool == TOOL_PICK) {
        tools_release(tools);
    }
}

void keys_run_cursor(Editor *editor, Form *form) {
    if (editor->pointers.gesture != GESTURE_NONE || editor->solution) {
        return;
    }
    Press press = form->press;
    bool is_space = event_is_key(&form->event, SDL_SCANCODE_SPACE);
    if (press < PRESS_NEXT) {
        move_cursor(editor, form_side_pressed(form), modifiers_of(&form->event));
    } else if (press == PRESS_ACCEPT || is_space) {
        use_cursor(editor);
    } else {
        return;
    }
    form->press = PRESS_NONE;
    editor_note_change(editor);
}

static const struct {
    SDL_Keycode key;
    Edit edit;
} WITH_CONTROL[] = {{SDLK_z, EDIT_UNDO}, {SDLK_y, EDIT_REDO},      {SDLK_c, EDIT_COPY},
                    {SDLK_x, EDIT_CUT},  {SDLK_d, EDIT_DUPLICATE}, {SDLK_a, EDIT_SELECT_ALL}};

static void run_with_control(Editor *editor, SDL_Keysym key) {
    if (key.sym == SDLK_z && key.mod & KMOD_SHIFT) {
        key.sym = SDLK_y;
    }
    for (int i = 0; i < COUNT_OF(WITH_CONTROL); i++) {
        if (key.sym == WITH_CONTROL[i].key) {
            editor_stop_solution(editor);
            tools_edit(&editor->tools, WITH_CONTROL[i].edit);
        }
    }
    if (key.sym == SDLK_v) {
        editor_stop_solution(editor);
        tools_cancel(&editor->tools);
        tools_paste(&editor->tools, cursor_spot(editor));
    } else if (key.sym == SDLK_s) {
        map_file_mark_unsaved(&editor->file);
    }
}

static void run_key(Editor *editor, SDL_Keysym key) {
    const Stage *stage = &editor->stage;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0 &&
        !(key.mod & (KMOD_SHIFT | KMOD_ALT))) {
        tools_choose(&editor->tools, (Tool)(key.scancode - SDL_SCANCODE_1));
    } else if (key.sym == SDLK_DELETE || key.sym == SDLK_BACKSPACE) {
        tools_edit(&editor->tools, EDIT_DELETE);
    } else if (key.sym == SDLK_r) {
        tools_edit(&editor->tools, EDIT_TURN);
    } else if (key.sym == SDLK_m) {
        tools_edit(&editor->tools, EDIT_MIRROR);
    } else if (key.sym == SDLK_w || key.sym == SDLK_n) {
        tools_edit(&editor->tools, key.sym == SDLK_w ? EDIT_WIDEN : EDIT_NARROW);
    } else if (key.sym == SDLK_v) {
        stage_change_panes(editor);
    } else if (key.sym == SDLK_HOME) {
        stage_reset_view(editor);
    } else if (key.sym == SDLK_PAGEUP || key.sym == SDLK_PAGEDOWN) {
        bool is_shape = stage->flat.width == 0;
        SheetFrame frame = stage_flat_frame(editor);
        vec2s about =
            is_shape ? box_middle(stage->folded) : sheet_place(&frame, editor->cursor.point);
        stage_zoom(editor, is_shape, about, key.sym == SDLK_PAGEUP ? ZOOM_STEP : 1 / ZOOM_STEP);
    }
}

// A tile is chosen by the letter that a map's file has for it.
static void choose_typed_tile(Editor *editor, char letter) {
    for (int tile = 0; tile < TILE_COUNT; tile++) {
        if (tolower(TILE_LETTERS[tile]) == tolower((unsigned char)letter)) {
            tools_choose_tile(&editor->tools, (Tile)tile);
        }
    }
}

void keys_run_shortcuts(Editor *editor, const Form *form) {
    const SDL_Event *event = &form->event;
    if (event->type == SDL_TEXTINPUT) {
        choose_typed_tile(editor, event->text.text[0]);
    } else if (event->type != SDL_KEYDOWN) {
        return;
    } else if (event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) {
        run_with_control(editor, shortcut_key(event->key.keysym));
    } else {
        run_key(editor, shortcut_key(event->key.keysym));
    }
    editor_note_change(editor);
}
