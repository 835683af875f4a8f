#include "editor/stage.h"

#include "base/numbers.h"

// Both panes are shown at first where each can be this wide and tall.
static const float LEAST_ROOMY_PANE = 400;
static const float FLAT_SHARE = 0.56f;
static const float LARGEST_CELL = 120;
enum { SHEET_PIXELS = 1280, MOST_PIXELS_TO_A_CELL = 96 };

static bool has_room_for_both(Box box) {
    return fmaxf(box.width, box.height) >= 2 * LEAST_ROOMY_PANE &&
           fminf(box.width, box.height) >= LEAST_ROOMY_PANE;
}

void stage_place(Editor *editor, Box box) {
    Stage *stage = &editor->stage;
    const Map *map = &editor->document.map;
    Panes panes = stage->choice;
    if (panes == PANES_THAT_FIT || panes == PANES_BOTH) {
        bool is_wanted = panes == PANES_BOTH || map->topology != TOPOLOGY_PLANE;
        panes = is_wanted && has_room_for_both(box) ? PANES_BOTH : PANES_FLAT;
    }
    stage->flat = stage->folded = (Box){0};
    if (panes == PANES_BOTH && box.width > box.height) {
        stage->flat = cut_left(&box, FLAT_SHARE * box.width, 0);
    } else if (panes == PANES_BOTH) {
        stage->flat = cut_top(&box, FLAT_SHARE * box.height, 0);
    }
    if (panes == PANES_FLAT) {
        stage->flat = box;
        return;
    }
    stage->folded = canvas_on_pixels(&editor->context->canvas, box);
    shape_view_set_shape(&stage->shape, editor_topology(editor),
                         (float)map->width / (float)map->height);
}

void stage_change_panes(Editor *editor) {
    Stage *stage = &editor->stage;
    if (stage->flat.width == 0) {
        stage->choice = PANES_FLAT;
    } else if (stage->folded.width == 0 && has_room_for_both(stage->flat)) {
        stage->choice = PANES_BOTH;
    } else {
        stage->choice = PANES_FOLDED;
    }
}

static vec2s size_of(const Map *map) {
    return v2((float)map->width, (float)map->height);
}

SheetFrame stage_flat_frame(const Editor *editor) {
    const Stage *stage = &editor->stage;
    const Map *map = &editor->document.map;
    SheetFrame frame = sheet_frame_in(&editor->context->canvas, map, stage->flat);
    frame.cell *= stage->zoom;
    frame.corner =
        sub2(box_middle(stage->flat), scale2(times2(stage->middle, size_of(map)), frame.cell));
    return frame;
}

// A sheet that fits stays in the middle, and any other can be moved until an edge is there.
static void set_middle(Stage *stage, vec2s middle) {
    float reach = fminf(stage->zoom - 1, 0.5f);
    stage->middle = glms_vec2_clamp(middle, 0.5f - reach, 0.5f + reach);
}

void stage_move(Editor *editor, bool is_shape, vec2s drag) {
    Stage *stage = &editor->stage;
    if (is_shape) {
        shape_view_turn(&stage->shape, stage->folded, drag);
        return;
    }
    vec2s size = scale2(size_of(&editor->document.map), stage_flat_frame(editor).cell);
    set_middle(stage, sub2(stage->middle, glms_vec2_div(drag, size)));
}

void stage_zoom(Editor *editor, bool is_shape, vec2s about, float factor) {
    Stage *stage = &editor->stage;
    if (is_shape) {
        shape_view_zoom(&stage->shape, stage->folded, about, factor);
        return;
    }
    SheetFrame before = stage_flat_frame(editor);
    vec2s fixed = sheet_point_at(&before, about);
    stage->zoom = fmaxf(stage->zoom * fminf(factor, LARGEST_CELL / before.cell), 1);
    SheetFrame after = stage_flat_frame(editor);
    stage_move(editor, false, sub2(about, sheet_place(&after, fixed)));
}

void stage_reset_view(Editor *editor) {
    editor->stage.zoom = 1;
    editor->stage.middle = v2(0.5f, 0.5f);
    shape_view_reset(&editor->stage.shape);
}

void stage_reveal(Editor *editor, vec2s point) {
    SheetFrame frame = stage_flat_frame(editor);
    Box inner = box_inset(editor->stage.flat, 20 + frame.cell / 2, 20 + frame.cell / 2);
    vec2s at = sheet_place(&frame, point);
    vec2s wanted = v2(glm_clamp(at.x, inner.x, inner.x + inner.width),
                      glm_clamp(at.y, inner.y, inner.y + inner.height));
    if (editor->stage.flat.width > 0) {
        stage_move(editor, false, sub2(wanted, at));
    }
}

static void draw_sheet_for_shape(Editor *editor, bool shows_tool) {
    const Map *map = &editor->document.map;
    int pixels =
        clamp_int(SHEET_PIXELS / max_int(map->width, map->height), 1, MOST_PIXELS_TO_A_CELL);
    Canvas canvas = editor->context->canvas;
    canvas.observe = NULL;
    shape_view_begin_sheet(&editor->stage.shape, canvas.gpu, map->width * pixels,
                           map->height * pixels);
    canvas_begin_at_scale(&canvas, map->width * pixels, map->height * pixels, 1.5f);
    SheetFrame frame = {
        .canvas = &canvas, .cell = (float)pixels / canvas.pixels_per_unit, .is_folded = true};
    sheet_draw(&frame, editor);
    if (shows_tool) {
        sheet_draw_tool(&frame, editor);
    }
    editor->stage.sheet_is_current = true;
}

static void render_shape(Editor *editor, vec4s table, bool shows_tool) {
    Stage *stage = &editor->stage;
    Context *context = editor->context;
    if (!stage->sheet_is_current || !stage->shape.sheet.framebuffer) {
        draw_sheet_for_shape(editor, shows_tool);
    }
    float scale = context->canvas.pixels_per_unit;
    shape_view_render(&stage->shape, &context->gpu,
                      max_int((int)lrintf(stage->folded.width * scale), 1),
                      max_int((int)lrintf(stage->folded.height * scale), 1), table);
}

void stage_draw(Editor *editor, const Target *target, bool shows_tool) {
    Stage *stage = &editor->stage;
    Canvas *canvas = &editor->context->canvas;
    vec4s table = sheet_colours(editor).table;
    if (stage->graphics_resets != editor->context->graphics_resets) {
        stage->graphics_resets = editor->context->graphics_resets;
        shape_view_forget_graphics(&stage->shape);
    }
    if (stage->folded.width > 0) {
        render_shape(editor, table, shows_tool);
    }
    target_bind(target);
    glClearColor(table.x, table.y, table.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    canvas_begin(canvas, target->width, target->height);
    if (stage->folded.width > 0) {
        canvas_image(canvas, stage->folded, stage->shape.picture.texture, glms_vec4_one());
    }
    if (stage->flat.width > 0) {
        SheetFrame frame = stage_flat_frame(editor);
        canvas_clip(canvas, &stage->flat);
        sheet_draw(&frame, editor);
        if (shows_tool) {
            sheet_draw_tool(&frame, editor);
        }
        canvas_clip(canvas, NULL);
    }
}
