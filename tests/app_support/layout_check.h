// Checks the rule for layouts: nothing overlaps, leaves its box or is out of reach, and a finger
// can hit every widget.
#pragma once

#include "ui/form.h"
#include "ui/hud_layout.h"

enum { MOST_MARKS = 1024 };

typedef struct {
    Box box;
    // This is the clip that it was drawn in.
    Box clip;
} DrawnBox;

typedef struct {
    Box box;
    Box clip;
    char text[64];
} DrawnText;

// Starts as {0}.
typedef struct {
    Box picture;
    Box clip;
    // These are all that the picture has so far, in the order that they were drawn.
    DrawnBox boxes[MOST_MARKS];
    int box_count;
    // These are on the latest card, or in the body of its page. Only another card may cover them.
    Box card;
    DrawnText texts[MOST_MARKS];
    int text_count;
    // This is a hash of every line that has been drawn, and of its place.
    uint64_t hash;
    // This describes the first fault, or is empty.
    Text fault;
    // This is the latest text that ended in an ellipsis, which is no fault if a player wrote it.
    Text cut_text;
    int pictures;
} LayoutCheck;

// This is a canvas's `observe`, and the observer is a LayoutCheck.
void layout_check_observe(void *observer, const Mark *mark);
// Checks the widgets of a page that has just been drawn.
void layout_check_form(LayoutCheck *check, const Form *form);
// These check the parts of a HUD that has just been drawn, and its buttons for a finger.
void layout_check_hud(LayoutCheck *check, const HudLayout *layout);
void layout_check_touch(LayoutCheck *check, const Touch *touch, vec2s window);
