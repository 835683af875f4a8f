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

static TextStyle label_style(void) {
    return (TextStyle){.size = 11, .align = ALIGN_CENTRE};
}

// `picture` gets the room that is left for one.
static bool run_button(Form *form, Box box, const char *label, ButtonLook look, Box *picture) {
    bool pressed = form_tile(form, box, label);
    if (look == BUTTON_CHOSEN) {
        form_note_option(form, true);
    }
    if (look == BUTTON_CHOSEN || look == BUTTON_MAIN) {
        canvas_box(form->canvas, box, CORNER_RADIUS, look == BUTTON_MAIN ? ACCENT : INK);
    }
    *picture = box_inset(box, 1, 3);
    cut_bottom_label(form->canvas, picture, in_colour(label_style(), ink_for(look)), label);
    return pressed;
}

bool editor_button(Form *form, Box box, Icon icon, const char *label, ButtonLook look) {
    Box picture;
    bool pressed = run_button(form, box, label, look, &picture);
    icon_draw(form->canvas, add2(box_middle(picture), v2(0, 1)), fminf(picture.height - 2, 22),
              icon, ink_for(look));
    return pressed;
}

typedef struct {
    const char *name;
    const char *advice;
} Described;

// Translators: a label of the editor goes under a small picture, and has room for ten letters.
static const Described TOOLS[TOOL_COUNT] = {
    [TOOL_BRUSH] = {NC_("editor button", "Brush"), NULL},
    [TOOL_LINE] = {NC_("editor button", "Line"),
                   N_("Drag to draw a line. It goes on past an edge.")},
    [TOOL_RECTANGLE] = {NC_("editor button", "Rectangle"),
                        N_("Drag from one corner to the other.")},
    [TOOL_FILL] = {NC_("editor button", "Fill"),
                   N_("Press to fill an area, through seams and portals.")},
    [TOOL_PORTAL] = {NC_("editor button", "Portal"),
                     N_("Drag from a side of one cell to a side of another.")},
    [TOOL_SELECT] = {NC_("editor button", "Select"),
                     N_("Drag over the cells to move, copy, turn or mirror.")},
    [TOOL_PICK] = {NC_("editor button", "Pick"), N_("Press a cell to draw with its tile.")},
    [TOOL_HAND] = {NC_("editor button", "Move"),
                   N_("Drag to move the sheet, or to turn the shape.")},
    [TOOL_SCREEN] = {NC_("editor button", "Screen"),
                     N_("Drag along a side for scenery. Press one to remove it.")},
    [TOOL_ARCH] = {NC_("editor button", "Arch"),
                   N_("Drag along a side for scenery. Press one to remove it.")},
};

static const Described SYMMETRIES[SYMMETRY_COUNT] = {
    [SYMMETRY_NONE] = {NC_("editor button", "Symmetry"), NULL},
    [SYMMETRY_LEFT_RIGHT] = {NC_("editor button", "Left-right"),
                             N_("What you draw is mirrored from left to right.")},
    [SYMMETRY_TOP_BOTTOM] = {NC_("editor button", "Up-down"),
                             N_("What you draw is mirrored from top to bottom.")},
    [SYMMETRY_BOTH_WAYS] = {NC_("editor button", "Four ways"),
                            N_("What you draw is mirrored into all four quarters.")},
    [SYMMETRY_HALF_TURN] = {NC_("editor button", "Half turn"),
                            N_("What you draw is repeated after a half turn.")},
    [SYMMETRY_QUARTER_TURNS] = {NC_("editor button", "Quarters"),
                                N_("What you draw is repeated at each quarter turn.")},
};

static const Described TILES[TILE_COUNT] = {
    [TILE_FLOOR] = {NC_("editor button", "Erase"),
                    N_("Draw floor over anything that you do not want.")},
    [TILE_WALL] = {NC_("editor button", "Wall"),
                   N_("Draw walls. Point at an edge to see where it leads.")},
    [TILE_GLASS] = {NC_("editor button", "Glass"), N_("Glass is a wall that can be seen through.")},
    [TILE_GAP] = {NC_("editor button", "Gap"), N_("A gap stops a snake, as a wall does.")},
    [TILE_SPAWN] = {NC_("editor button", "Snake"), N_("A snake starts here. Drag it to move it.")},
    [TILE_FOOD] = {NC_("editor button", "Food"), N_("Food makes a snake longer.")},
    [TILE_FIRST_TRIGGER +
        TOPOLOGY_PLANE] = {NC_("editor button", "Plane"), N_("This trigger lays the world flat.")},
    [TILE_FIRST_TRIGGER +
        TOPOLOGY_SPHERE] = {NC_("editor button", "Sphere"), N_("This trigger folds a sphere.")},
    [TILE_FIRST_TRIGGER +
        TOPOLOGY_TORUS] = {NC_("editor button", "Torus"), N_("This trigger folds a torus.")},
    [TILE_FIRST_TRIGGER +
        TOPOLOGY_KLEIN] = {NC_("editor button", "Klein"), N_("This trigger folds a Klein bottle.")},
    [TILE_FIRST_TRIGGER + TOPOLOGY_PROJECTIVE] = {NC_("editor button", "Projective"),
                                                  N_("This trigger folds a projective plane.")},
    [TILE_GOAL] = {NC_("editor button", "Goal"),
                   N_("The goal wins once all the food is eaten. Drag it to move it.")},
    [TILE_CHECKPOINT] = {NC_("editor button", "Flag"),
                         N_("A flag is a checkpoint, which saves the moves so far.")},
    [TILE_DOOR] = {NC_("editor button", "Door"),
                   N_("A door is open while every target has a box.")},
    [TILE_BOX] = {NC_("editor button", "Box"),
                  N_("A snake pushes a box, and its tail can pull one.")},
    [TILE_TARGET] = {NC_("editor button", "Target"),
                     N_("With no goal, a box on every target wins.")},
    [TILE_BOX_ON_TARGET] = {NC_("editor button", "Box on ×"), N_("This box starts on a target.")},
    [TILE_SPAWN_ON_TARGET] = {NC_("editor button", "Snake on ×"),
                              N_("This snake starts on a target.")},
    [TILE_LEFT_FOOD] = {NC_("editor button", "Left food"),
                        N_("Only a mirrored snake can eat this.")},
    [TILE_RIGHT_FOOD] = {NC_("editor button", "Right food"),
                         N_("Only a snake that is not mirrored can eat this.")},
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
    if (!editor_button(form, box, ICON_SYMMETRY, translated(SYMMETRIES[symmetry].name),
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
    bool pressed = editor_button(form, box, (Icon)place, translated(TOOLS[place].name),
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
    bool pressed = run_button(form, box, translated(TILES[tile].name),
                              is_chosen ? BUTTON_CHOSEN : BUTTON_PLAIN, &picture);
    BoardColours colours = sheet_colours(editor);
    vec2s at = add2(box_middle(picture), v2(0, 1));
    float size = fminf(picture.height, 29);
    canvas_square(form->canvas, at, size, 4, v4(glms_vec3(PANEL), 1));
    Facing before = canvas_face_as_picture(form->canvas, picture);
    sheet_draw_tile(form->canvas, at, size - 2, tile, &colours);
    canvas_face(form->canvas, before);
    if (pressed) {
        tools_choose_tile(&editor->tools, tile);
    }
    return pressed;
}

static float width_for(const Form *form, const Described *buttons, int count) {
    float width = editor_button_size(form);
    for (int i = 0; i < count; i++) {
        if (buttons[i].name) {
            width = fmaxf(
                width,
                canvas_least_width(form->canvas, label_style(), translated(buttons[i].name)) + 3);
        }
    }
    return width;
}

static float tool_width(const Form *form) {
    return fmaxf(width_for(form, TOOLS, TOOL_COUNT), width_for(form, SYMMETRIES, SYMMETRY_COUNT));
}

static float tile_width(const Form *form) {
    return width_for(form, TILES, TILE_COUNT);
}

const Choices TOOL_CHOICES = {NC_("editor button", "Tools"), count_tools, chosen_tool, run_tool,
                              tool_width};
const Choices TILE_CHOICES = {NC_("editor button", "Tiles"), count_tiles, chosen_tile, run_tile,
                              tile_width};

const char *editor_advice(const Editor *editor) {
    const Tools *tools = &editor->tools;
    if (tools->portals.selected != NO_PORTAL) {
        return _("Drag an end to move it, or a handle to widen it.");
    }
    if (tools->portals.has_first_end) {
        return _("Now choose the side that it leads to.");
    }
    if (selection_exists(&tools->selection)) {
        return _("Drag the selection to move it.");
    }
    if (tools->tool != TOOL_BRUSH) {
        return translated(TOOLS[tools->tool].advice);
    }
    if (tools->symmetry != SYMMETRY_NONE) {
        return translated(SYMMETRIES[tools->symmetry].advice);
    }
    if (editor->stage.flat.width == 0 && tools->tile == TILE_WALL) {
        return _("Draw on the shape, or drag beside it to turn it.");
    }
    return translated(TILES[tools->tile].advice);
}
