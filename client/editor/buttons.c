#include "editor/buttons.h"

#include "base/alloc.h"
#include "editor/sheet.h"

static const float LEAST_BUTTON_SIZE = 50;

float editor_button_size(const Form *form) {
    return fmaxf(form_row_height(form), LEAST_BUTTON_SIZE);
}

static vec4s ink_for(ButtonLook look) {
    if (look == BUTTON_CHOSEN || look == BUTTON_MAIN) {
        return v4(glms_vec3(PANEL), 1);
    }
    return look == BUTTON_IDLE ? glms_vec4_lerp(FAINT_INK, WELL, 0.4f) : INK;
}

// `picture` gets the room that is left for one.
static bool run_button(Form *form, Box box, const char *label, ButtonLook look, Box *picture) {
    bool pressed = form_tile(form, box, label);
    if (look == BUTTON_CHOSEN || look == BUTTON_MAIN) {
        canvas_box(form->canvas, box, CORNER_RADIUS, look == BUTTON_MAIN ? ACCENT : INK);
    }
    TextStyle style = {.size = 11, .colour = ink_for(look), .align = ALIGN_CENTRE};
    *picture = box_inset(box, 1, 3);
    canvas_label(form->canvas, cut_bottom(picture, line_height(style), 0), style, "%s", label);
    return pressed;
}

bool editor_button(Form *form, Box box, Icon icon, const char *label, ButtonLook look) {
    Box picture;
    bool pressed = run_button(form, box, label, look, &picture);
    icon_draw(form->canvas, add2(box_middle(picture), v2(0, 1)), 22, icon, ink_for(look));
    return pressed;
}

typedef struct {
    const char *name;
    const char *advice;
} Described;

static const Described TOOLS[TOOL_COUNT] = {
    [TOOL_BRUSH] = {"Brush", NULL},
    [TOOL_LINE] = {"Line", "Drag to draw a line. It goes on past an edge."},
    [TOOL_RECTANGLE] = {"Rectangle", "Drag from one corner to the other."},
    [TOOL_FILL] = {"Fill", "Press to fill an area, through seams and portals."},
    [TOOL_PORTAL] = {"Portal", "Drag from one side of a cell to another."},
    [TOOL_SELECT] = {"Select", "Drag over the cells to move, copy, turn or mirror."},
    [TOOL_PICK] = {"Pick", "Press a cell to draw with its tile."},
    [TOOL_HAND] = {"Move", "Drag to move the sheet, or to turn the shape."},
    [TOOL_SCREEN] = {"Screen", "Drag along a side for scenery. Press one to remove it."},
    [TOOL_ARCH] = {"Arch", "Drag along a side for scenery. Press one to remove it."},
};

static const Described SYMMETRIES[SYMMETRY_COUNT] = {
    [SYMMETRY_NONE] = {"Symmetry", NULL},
    [SYMMETRY_LEFT_RIGHT] = {"Left-right", "What you draw is mirrored from left to right."},
    [SYMMETRY_TOP_BOTTOM] = {"Up-down", "What you draw is mirrored from top to bottom."},
    [SYMMETRY_BOTH_WAYS] = {"Four ways", "What you draw is mirrored into all four quarters."},
    [SYMMETRY_HALF_TURN] = {"Half turn", "What you draw is repeated after a half turn."},
    [SYMMETRY_QUARTER_TURNS] = {"Quarters", "What you draw is repeated at each quarter turn."},
};

static const Described TILES[TILE_COUNT] = {
    [TILE_FLOOR] = {"Erase", "Draw floor over anything that you do not want."},
    [TILE_WALL] = {"Wall", "Draw walls. Point at an edge to see where it leads."},
    [TILE_GLASS] = {"Glass", "Glass is a wall that can be seen through."},
    [TILE_GAP] = {"Gap", "A gap stops a snake, as a wall does."},
    [TILE_SPAWN] = {"Snake", "A snake starts here. Drag it to move it."},
    [TILE_FOOD] = {"Food", "Food makes a snake longer."},
    [TILE_FIRST_TRIGGER + TOPOLOGY_PLANE] = {"Plane", "This trigger lays the world flat."},
    [TILE_FIRST_TRIGGER + TOPOLOGY_SPHERE] = {"Sphere", "This trigger folds a sphere."},
    [TILE_FIRST_TRIGGER + TOPOLOGY_TORUS] = {"Torus", "This trigger folds a torus."},
    [TILE_FIRST_TRIGGER + TOPOLOGY_KLEIN] = {"Klein", "This trigger folds a Klein bottle."},
    [TILE_FIRST_TRIGGER +
        TOPOLOGY_PROJECTIVE] = {"Projective", "This trigger folds a projective plane."},
    [TILE_GOAL] = {"Goal", "The goal wins once all the food is eaten. Drag it to move it."},
    [TILE_CHECKPOINT] = {"Flag", "A flag is a checkpoint, which saves the moves so far."},
    [TILE_DOOR] = {"Door", "A door is open while every target has a box."},
    [TILE_BOX] = {"Box", "A snake pushes a box, and its tail can pull one."},
    [TILE_TARGET] = {"Target", "With no goal, a box on every target wins."},
    [TILE_BOX_ON_TARGET] = {"Box on ×", "This box starts on a target."},
    [TILE_SPAWN_ON_TARGET] = {"Snake on ×", "This snake starts on a target."},
    [TILE_LEFT_FOOD] = {"Left food", "Only a mirrored snake can eat this."},
    [TILE_RIGHT_FOOD] = {"Right food", "Only a snake that is not mirrored can eat this."},
};

// These are tiles, by their letters.
static const char QUEST_TILES[] = "x.@g*bod_=<>c%+FSTKP";
static const char ARENA_TILES[] = "x.*@_=FSTKP";

static int count_tools(const Editor *editor) {
    (void)editor;
    return TOOL_COUNT + 1;
}

static int chosen_tool(const Editor *editor) {
    return (int)editor->tools.tool;
}

static bool run_symmetry(Editor *editor, Form *form, Box box) {
    const Map *map = &editor->document.map;
    Symmetry symmetry = editor->tools.symmetry;
    if (!editor_button(form, box, ICON_SYMMETRY, SYMMETRIES[symmetry].name,
                       symmetry == SYMMETRY_NONE ? BUTTON_PLAIN : BUTTON_CHOSEN)) {
        return false;
    }
    int count = map->width == map->height ? SYMMETRY_COUNT : SYMMETRY_QUARTER_TURNS;
    tools_let_go(&editor->tools);
    editor->tools.symmetry = (int)symmetry + 1 < count ? symmetry + 1 : SYMMETRY_NONE;
    return true;
}

static bool run_tool(Editor *editor, Form *form, Box box, int place) {
    if (place == TOOL_COUNT) {
        return run_symmetry(editor, form, box);
    }
    bool pressed = editor_button(form, box, (Icon)place, TOOLS[place].name,
                                 place == chosen_tool(editor) ? BUTTON_CHOSEN : BUTTON_PLAIN);
    if (pressed) {
        tools_choose(&editor->tools, (Tool)place);
    }
    return pressed;
}

static const char *tiles_for(const Editor *editor) {
    return editor->document.map.kind == MAP_QUEST ? QUEST_TILES : ARENA_TILES;
}

static int count_tiles(const Editor *editor) {
    return (int)strlen(tiles_for(editor));
}

static int chosen_tile(const Editor *editor) {
    const char *found = strchr(tiles_for(editor), TILE_LETTERS[editor->tools.tile]);
    return found ? (int)(found - tiles_for(editor)) : -1;
}

static bool run_tile(Editor *editor, Form *form, Box box, int place) {
    Tile tile = (Tile)(strchr(TILE_LETTERS, tiles_for(editor)[place]) - TILE_LETTERS);
    bool is_chosen = tile == editor->tools.tile && editor->tools.tool <= TOOL_FILL;
    Box picture;
    bool pressed =
        run_button(form, box, TILES[tile].name, is_chosen ? BUTTON_CHOSEN : BUTTON_PLAIN, &picture);
    BoardColours colours = sheet_colours(editor);
    vec2s at = add2(box_middle(picture), v2(0, 1));
    canvas_square(form->canvas, at, 29, 4, v4(glms_vec3(PANEL), 1));
    sheet_draw_tile(form->canvas, at, 27, tile, &colours);
    if (pressed) {
        tools_choose_tile(&editor->tools, tile);
    }
    return pressed;
}

const Choices TOOL_CHOICES = {"Tools", count_tools, chosen_tool, run_tool};
const Choices TILE_CHOICES = {"Tiles", count_tiles, chosen_tile, run_tile};

const char *editor_advice(const Editor *editor) {
    const Tools *tools = &editor->tools;
    if (tools->portals.selected != NO_PORTAL) {
        return "Drag an end to move it, or a handle to widen it.";
    }
    if (tools->portals.has_first_end) {
        return "Now choose the side that it leads to.";
    }
    if (selection_exists(&tools->selection)) {
        return "Drag the selection to move it.";
    }
    if (tools->tool != TOOL_BRUSH) {
        return TOOLS[tools->tool].advice;
    }
    if (tools->symmetry != SYMMETRY_NONE) {
        return SYMMETRIES[tools->symmetry].advice;
    }
    if (editor->stage.flat.width == 0 && tools->tile == TILE_WALL) {
        return "Draw on the shape, or drag beside it to turn it.";
    }
    return TILES[tools->tile].advice;
}
