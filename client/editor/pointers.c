#include "editor/pointers.h"

#include "base/numbers.h"
#include "editor/stage.h"

static const float WHEEL_ZOOM = 1.25f;
// A handle is hit from this far away on the canvas.
static const float HANDLE_REACH = 16;
// A drag over the shape is followed in steps of this length, so that it cuts no corner.
static const float SAMPLE_LENGTH = 4;
// One such step that covers this share of the map has gone over an outline, onto what lies behind.
static const float LEAP_SHARE = 0.12f;

static vec2s mouse_place(const Editor *editor, int x, int y) {
    const Context *context = editor->context;
    return scale2(v2((float)x, (float)y), context->canvas.width / window_size(&context->window).x);
}

static vec2s finger_place(const Editor *editor, const SDL_TouchFingerEvent *finger) {
    const Canvas *canvas = &editor->context->canvas;
    return v2(finger->x * canvas->width, finger->y * canvas->height);
}

static bool is_on_shape(const Editor *editor, vec2s at) {
    return editor->stage.folded.width > 0 && box_holds(editor->stage.folded, at);
}

static bool is_on_stage(const Editor *editor, vec2s at) {
    return is_on_shape(editor, at) ||
           (editor->stage.flat.width > 0 && box_holds(editor->stage.flat, at));
}

static bool find_point(const Editor *editor, bool on_shape, vec2s at, vec2s *point) {
    if (!on_shape) {
        SheetFrame frame = stage_flat_frame(editor);
        *point = sheet_point_at(&frame, at);
        return true;
    }
    const Map *map = &editor->document.map;
    vec2s share;
    bool is_found = shape_view_pick(&editor->stage.shape, editor->stage.folded, at, &share);
    *point = times2(share, v2((float)map->width, (float)map->height));
    return is_found;
}

// The shape's picture is drawn again only when the cursor has gone to another half of a cell.
static void show_cursor(Editor *editor, bool is_shown, vec2s point) {
    Cursor *cursor = &editor->cursor;
    Spot before = spot_at(scale2(cursor->point, 4));
    Spot after = spot_at(scale2(point, 4));
    if (is_shown != cursor->is_shown ||
        (is_shown && (before.x != after.x || before.y != after.y))) {
        editor->stage.sheet_is_current = false;
    }
    cursor->is_shown = is_shown;
    if (is_shown) {
        cursor->point = point;
    }
}

static void hover(Editor *editor, vec2s at) {
    vec2s point = {0};
    bool is_found =
        is_on_stage(editor, at) && find_point(editor, is_on_shape(editor, at), at, &point);
    show_cursor(editor, is_found, point);
}

static void press(Editor *editor, vec2s at, int button) {
    Pointers *pointers = &editor->pointers;
    pointers->is_on_shape = is_on_shape(editor, at);
    pointers->gesture = GESTURE_VIEW;
    hover(editor, at);
    if (button == SDL_BUTTON_MIDDLE || editor->tools.tool == TOOL_HAND || editor->solution ||
        !editor->cursor.is_shown) {
        return;
    }
    float cell = pointers->is_on_shape ? INFINITY : stage_flat_frame(editor).cell;
    ToolPress tool_press = {.point = editor->cursor.point,
                            .reach = fmaxf(HANDLE_REACH / cell, 0.4f),
                            .erases = button == SDL_BUTTON_RIGHT};
    if (tools_press(&editor->tools, tool_press)) {
        pointers->gesture = GESTURE_TOOL;
        pointers->reached = tool_press.point;
    }
    editor_note_change(editor);
}

// Returns where a point of the shape lies on the unrolled map, for the drag that is under way.
static vec2s follow_on_shape(Editor *editor, vec2s point) {
    const Map *map = &editor->document.map;
    Tools *tools = &editor->tools;
    if (tools->drag == DRAG_PORTAL || tools->drag == DRAG_FIXTURE) {
        return point;
    }
    vec2s next = unrolled_nearest(map, point, editor->pointers.reached);
    vec2s step = glms_vec2_div(sub2(next, editor->pointers.reached),
                               v2((float)map->width, (float)map->height));
    return length2(step) > LEAP_SHARE && tools_restart_stroke(tools, point) ? point : next;
}

static void drag_tool(Editor *editor, vec2s from, vec2s to) {
    Pointers *pointers = &editor->pointers;
    int steps = pointers->is_on_shape ? (int)(glms_vec2_distance(from, to) / SAMPLE_LENGTH) + 1 : 1;
    for (int step = 1; step <= steps; step++) {
        vec2s point;
        if (!find_point(editor, pointers->is_on_shape,
                        glms_vec2_lerp(from, to, (float)step / (float)steps), &point)) {
            continue;
        }
        pointers->reached = pointers->is_on_shape ? follow_on_shape(editor, point) : point;
        if (editor->tools.drag == DRAG_STROKE) {
            tools_drag(&editor->tools, pointers->reached);
        }
    }
    tools_drag(&editor->tools, pointers->reached);
    show_cursor(editor, true, pointers->reached);
}

static void move(Editor *editor, Contact *contact, vec2s at) {
    Pointers *pointers = &editor->pointers;
    const Contact *other = &pointers->contacts[contact == pointers->contacts];
    vec2s from = contact->at;
    contact->at = at;
    if (pointers->gesture == GESTURE_TOOL) {
        drag_tool(editor, from, at);
        return;
    }
    if (!other->is_down) {
        stage_move(editor, pointers->is_on_shape, sub2(at, from));
        return;
    }
    float apart = glms_vec2_distance(at, other->at);
    float apart_before = glms_vec2_distance(from, other->at);
    stage_zoom(editor, pointers->is_on_shape, glms_vec2_lerp(at, other->at, 0.5f),
               (apart + 1) / (apart_before + 1));
    stage_move(editor, pointers->is_on_shape, scale2(sub2(at, from), 0.5f));
}

static void release(Editor *editor, Contact *contact) {
    Pointers *pointers = &editor->pointers;
    contact->is_down = false;
    if (pointers->gesture == GESTURE_TOOL) {
        tools_release(&editor->tools);
        editor_note_change(editor);
    }
    if (!pointers->contacts[0].is_down && !pointers->contacts[1].is_down) {
        pointers->gesture = GESTURE_NONE;
    }
}

void pointers_let_go(Editor *editor) {
    tools_cancel(&editor->tools);
    editor->pointers = (Pointers){0};
    editor_note_change(editor);
}

static void act_on_finger(Editor *editor, const SDL_TouchFingerEvent *finger) {
    Pointers *pointers = &editor->pointers;
    vec2s at = finger_place(editor, finger);
    for (Contact *contact = pointers->contacts; contact < pointers->contacts + 2; contact++) {
        if (finger->type == SDL_FINGERDOWN && !contact->is_down) {
            *contact = (Contact){.is_down = true, .id = finger->fingerId, .at = at};
            if (pointers->gesture == GESTURE_NONE) {
                press(editor, at, SDL_BUTTON_LEFT);
                return;
            }
            // The first finger of a pinch did not mean to draw.
            tools_cancel(&editor->tools);
            pointers->gesture = GESTURE_VIEW;
            editor_note_change(editor);
            return;
        }
        if (finger->type == SDL_FINGERDOWN || !contact->is_down ||
            contact->id != finger->fingerId) {
            continue;
        }
        move(editor, contact, at);
        if (finger->type == SDL_FINGERUP) {
            release(editor, contact);
        }
    }
}

static void act(Editor *editor, const SDL_Event *event) {
    Contact *mouse = &editor->pointers.contacts[0];
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        if (!mouse->is_down) {
            *mouse = (Contact){.is_down = true,
                               .id = event->button.button,
                               .at = mouse_place(editor, event->button.x, event->button.y)};
            press(editor, mouse->at, event->button.button);
        }
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        if (mouse->is_down && mouse->id == event->button.button) {
            release(editor, mouse);
        }
    } else if (event->type == SDL_MOUSEMOTION) {
        vec2s at = mouse_place(editor, event->motion.x, event->motion.y);
        if (mouse->is_down) {
            move(editor, mouse, at);
        } else if (editor->tools.drag == DRAG_NONE) {
            mouse->at = at;
            hover(editor, at);
        }
    } else if (event->type == SDL_MOUSEWHEEL) {
        if (is_on_stage(editor, mouse->at) && !mouse->is_down) {
            stage_zoom(editor, is_on_shape(editor, mouse->at), mouse->at,
                       powf(WHEEL_ZOOM, glm_clamp(event->wheel.preciseY, -3, 3)));
        }
    } else {
        act_on_finger(editor, &event->tfinger);
    }
}

static bool is_for_stage(const Editor *editor, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
        return is_on_stage(editor, mouse_place(editor, event->button.x, event->button.y));
    case SDL_FINGERDOWN:
        return is_on_stage(editor, finger_place(editor, &event->tfinger));
    case SDL_MOUSEWHEEL:
        return event->wheel.which != SDL_TOUCH_MOUSEID;
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEMOTION:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return true;
    default:
        return false;
    }
}

void pointers_catch_up(Editor *editor) {
    Pointers *pointers = &editor->pointers;
    for (int i = 0; i < pointers->waiting_count; i++) {
        act(editor, &pointers->waiting[i]);
    }
    pointers->waiting_count = 0;
}

bool pointers_take_event(Editor *editor, const SDL_Event *event, bool must_wait) {
    Pointers *pointers = &editor->pointers;
    if (!is_for_stage(editor, event)) {
        return false;
    }
    pointers->waiting[pointers->waiting_count++] = *event;
    if (!must_wait || pointers->waiting_count == MOST_WAITING_EVENTS) {
        pointers_catch_up(editor);
    }
    // The buttons need to know where the mouse is, too.
    return event->type != SDL_MOUSEMOTION;
}
