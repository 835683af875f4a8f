#include "layout_check.h"

#include <string.h>

// Text is moved to whole pixels, and its letters stop short of its edges.
static const float SLACK = 3;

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
    float width = fminf(first.x + first.width, second.x + second.width) - fmaxf(first.x, second.x);
    float height =
        fminf(first.y + first.height, second.y + second.height) - fmaxf(first.y, second.y);
    return width > SLACK && height > SLACK;
}

static Text describe(Box box) {
    return text_of("%.0fx%.0f at %.0f,%.0f", (double)box.width, (double)box.height, (double)box.x,
                   (double)box.y);
}

static void note_fault(LayoutCheck *check, const DrawnText *text, const char *what, Box box) {
    if (!check->fault.text[0]) {
        check->fault = text_of("\"%s\", %s, %s, %s, on a canvas of %.0fx%.0f", text->text,
                               describe(text->box).text, what, describe(box).text,
                               (double)check->picture.width, (double)check->picture.height);
    }
}

static void check_covering(LayoutCheck *check, Box box, const char *what) {
    for (const DrawnText *text = check->texts; text < check->texts + check->text_count; text++) {
        if (overlap(text->box, box)) {
            note_fault(check, text, what, box);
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
    DrawnText text = {.box = letters_of(mark->box)};
    SDL_utf8strlcpy(text.text, mark->text, sizeof text.text);
    bool is_in_body = check->clip.height < check->picture.height;
    // A body scrolls up and down.
    if (is_in_body ? leaves_sides(text.box, check->clip) : leaves(text.box, check->clip)) {
        note_fault(check, &text, "leaves the window or its panel", check->clip);
    }
    const Box *box = box_at(check, mark->at);
    if (box && box_holds(check->clip, mark->at) && leaves(text.box, *box)) {
        note_fault(check, &text, "leaves its box", *box);
    }
    if (is_in_body && check->text_count < MOST_MARKS) {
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
        check->box_count = 0;
        break;
    case MARK_CLIP:
        check->clip = mark->box;
        check->text_count = 0;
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
    }
}
