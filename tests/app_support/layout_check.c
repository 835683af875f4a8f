#include "app_support/layout_check.h"

#include <string.h>

// Text is moved to whole pixels, and its letters stop short of its edges.
static const float SLACK = 3;
static const float FINGER_POINTS = 44;

// A line's box has room above and below its letters.
static Box letters_of(Box line) {
    return (Box){line.x, line.y + 0.25f * line.height, line.width, 0.5f * line.height};
}

static bool leaves_sides(Box inner, Box outer) {
    return inner.x < outer.x - SLACK || inner.x + inner.width > outer.x + outer.width + SLACK;
}

static bool leaves(Box inner, Box outer) {
    return leaves_sides(inner, outer) || inner.y < outer.y - SLACK ||
           inner.y + inner.height > outer.y + outer.height + SLACK;
}

static bool overlap(Box first, Box second) {
    Box shared = box_shared(first, second);
    return shared.width > SLACK && shared.height > SLACK;
}

static Text describe(Box box) {
    return text_of("%.0fx%.0f at %.0f,%.0f", (double)box.width, (double)box.height, (double)box.x,
                   (double)box.y);
}

static void note_fault(LayoutCheck *check, const char *name, Box place, const char *what, Box box) {
    if (!check->fault.text[0]) {
        check->fault = text_of("\"%s\", %s, %s, %s, on a canvas of %.0fx%.0f", name,
                               describe(place).text, what, describe(box).text,
                               (double)check->picture.width, (double)check->picture.height);
    }
}

// Two things that scroll together must not meet even while they are out of sight.
static bool covers(const LayoutCheck *check, Box box, const DrawnText *text) {
    if (text->clip.y == check->clip.y && text->clip.height == check->clip.height) {
        return overlap(text->box, box);
    }
    return overlap(box_shared(text->box, text->clip), box_shared(box, check->clip));
}

static void check_covering(LayoutCheck *check, Box box, const char *what) {
    for (const DrawnText *text = check->texts; text < check->texts + check->text_count; text++) {
        if (covers(check, box, text)) {
            note_fault(check, text->text, text->box, what, box);
        }
    }
}

// Returns the topmost box that shows at the point, or NULL.
static const Box *box_at(const LayoutCheck *check, vec2s at) {
    for (int i = check->box_count - 1; i >= 0; i--) {
        if (box_holds(check->boxes[i].box, at) && box_holds(check->boxes[i].clip, at)) {
            return &check->boxes[i].box;
        }
    }
    return NULL;
}

static void check_text(LayoutCheck *check, const Mark *mark) {
    // Labels with a plate of their own, and single letters, follow things in the world.
    if (mark->backed || strlen(mark->text) == 1) {
        return;
    }
    if (mark->is_cut) {
        check->cut_text = text_of("%s", mark->text);
    }
    DrawnText text = {.box = letters_of(mark->box), .clip = check->clip};
    SDL_utf8strlcpy(text.text, mark->text, sizeof text.text);
    bool is_in_body = check->clip.height < check->picture.height;
    // A body scrolls up and down.
    if (is_in_body ? leaves_sides(text.box, check->clip) : leaves(text.box, check->clip)) {
        note_fault(check, text.text, text.box, "leaves the window or its panel", check->clip);
    }
    const Box *box = box_at(check, mark->at);
    // A line that is half scrolled out of sight is judged by the part that shows.
    if (box && box_holds(check->clip, mark->at) &&
        leaves(box_shared(text.box, check->clip), *box)) {
        note_fault(check, text.text, text.box, "leaves its box", *box);
    }
    if ((is_in_body || box_holds(check->card, mark->at)) && check->text_count < MOST_MARKS) {
        check_covering(check, text.box, text_of("is under \"%s\"", text.text).text);
        check->texts[check->text_count++] = text;
    }
}

static void add_to_hash(LayoutCheck *check, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        check->hash = (check->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    }
}

void layout_check_observe(void *observer, const Mark *mark) {
    LayoutCheck *check = observer;
    switch (mark->kind) {
    case MARK_PICTURE:
        check->picture = check->clip = mark->box;
        check->box_count = check->text_count = 0;
        check->card = (Box){0};
        check->pictures++;
        break;
    case MARK_CLIP:
        check->clip = mark->box;
        break;
    case MARK_CARD:
        // A card in the body of a page is one of its contents.
        if (check->clip.height == check->picture.height) {
            check->card = mark->box;
            check->text_count = 0;
        }
        break;
    case MARK_BOX:
        check_covering(check, mark->box, "is under a box");
        if (check->box_count < MOST_MARKS) {
            check->boxes[check->box_count++] = (DrawnBox){mark->box, check->clip};
        }
        break;
    case MARK_TEXT:
        add_to_hash(check, mark->text, strlen(mark->text));
        add_to_hash(check, &mark->box, sizeof mark->box);
        check_text(check, mark);
        break;
    case MARK_SIGN:
        break;
    }
}

void layout_check_form(LayoutCheck *check, const Form *form) {
    const Canvas *canvas = form->canvas;
    float finger = FINGER_POINTS * canvas->least_scale / canvas->pixels_per_unit - 0.01f;
    Box reach = form->body;
    reach.height += form->most_scroll;
    bool has_body = form->body.width > 0;
    if (has_body && (leaves(form->body, check->picture) || form->body.height < finger)) {
        note_fault(check, "the body", form->body, "cannot be used in", check->picture);
    }
    for (int i = 0; i < form->count; i++) {
        const Widget *widget = &form->widgets[i];
        bool is_in_body = i < form->body_count;
        Box box = widget->box;
        if (fminf(box.width, box.height) < fmaxf(finger, 1)) {
            note_fault(check, widget->label, box, "is smaller than", (Box){0, 0, finger, finger});
        }
        if (leaves(box, is_in_body ? reach : check->picture)) {
            note_fault(check, widget->label, box, "cannot be reached in", reach);
        }
        if (!is_in_body && overlap(box, form->body)) {
            note_fault(check, widget->label, box, "lies over the body", form->body);
        }
        for (int other = is_in_body ? 0 : form->body_count; other < i; other++) {
            if (overlap(box, form->widgets[other].box)) {
                note_fault(check, widget->label, box, "lies over a widget",
                           form->widgets[other].box);
            }
        }
    }
}

void layout_check_hud(LayoutCheck *check, const HudLayout *layout) {
    for (int i = 0; i < PLACE_COUNT; i++) {
        Box box = layout->places[i];
        Text name = text_of("the HUD's place %d", i);
        if (!place_is_empty(box) && leaves(box, check->picture)) {
            note_fault(check, name.text, box, "leaves the window", check->picture);
        }
        for (int other = 0; other < i; other++) {
            if (overlap(box, layout->places[other])) {
                note_fault(check, name.text, box, text_of("lies over place %d", other).text,
                           layout->places[other]);
            }
        }
    }
}

static Box box_of_button(TouchButton button) {
    return (Box){button.centre.x - button.radius, button.centre.y - button.radius,
                 2 * button.radius, 2 * button.radius};
}

void layout_check_touch(LayoutCheck *check, const Touch *touch, vec2s window) {
    Box whole = {0, 0, window.x, window.y};
    for (const TouchButton *button = touch->buttons; button < touch->buttons + touch->button_count;
         button++) {
        Text name = text_of("the button for %s", SDL_GetScancodeName(button->key));
        Box box = box_of_button(*button);
        if (box.width < FINGER_POINTS - 0.01f) {
            note_fault(check, name.text, box, "is smaller than",
                       (Box){0, 0, FINGER_POINTS, FINGER_POINTS});
        }
        if (leaves(box, whole)) {
            note_fault(check, name.text, box, "cannot be reached in", whole);
        }
        for (const TouchButton *other = touch->buttons; other < button; other++) {
            float apart = glms_vec2_distance(button->centre, other->centre);
            if (apart < button->radius + other->radius - SLACK) {
                note_fault(check, name.text, box, "lies over a button", box_of_button(*other));
            }
        }
    }
}
