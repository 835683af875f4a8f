// Checks that a screen's text fits in every language. A walk reaches each screen once, in the
// pseudo-language, so that words which were chosen on the way there are checked too.
//
// With SNAKEFOLD_PICTURES=FOLDER and SNAKEFOLD_PICTURES_LANGUAGE=CODE, it checks nothing, and saves
// a picture of each screen on a phone in that language.
#pragma once

#include "app_support/layout_check.h"
#include "app_support/menu_fixture.h"

typedef struct {
    SDL_Point size;
    bool is_touched;
    float zoom;
} Display;

// Its catalogue is made by tests/pseudo_language.py.
extern const Language PSEUDO_LANGUAGE;

void use_display(MenuFixture *fixture, Display display);
void use_language(MenuFixture *fixture, const Language *language);

// Starts as {0}.
typedef struct {
    LayoutCheck layout;
    // Set this while the pseudo-language is in use.
    bool wants_marks;
    // The game makes this up for a player who has chosen no name.
    char given_name[NAME_CAPACITY];
    // This has a line for each fault but those of the layout.
    Bytes faults;
} TextCheck;

// This is a canvas's `observe`, and the observer is a TextCheck.
void text_check_observe(void *observer, const Mark *mark);

MenuFixture *walk_begin(void);
// Prints the faults of the screen that is showing. No time passes in a game meanwhile.
void walk_check_screen(MenuFixture *fixture, const char *name);
// Fails the test if any screen had a fault, and else destroys the fixture.
void walk_end(MenuFixture *fixture);
