// A stack of pages, of which the top one is shown.
#pragma once

#include "menu/backdrop.h"
#include "play/play_screen.h"
#include "ui/form.h"

enum { MENU_MOST_DEPTH = 8 };

typedef struct Menu Menu;

// All but the first two may be left out.
typedef struct {
    const char *title;
    // Draws the page and acts on it.
    void (*run)(Menu *menu);
    // The page has this many bytes of its own while it is open, zeroed at first.
    size_t state_size;
    // Called when it is opened, and again when a cancelled game returns to it.
    void (*open)(Menu *menu);
    // Called under other pages too. Returns whether an answer is awaited.
    bool (*update)(void *state, Nanos now);
    void (*close)(void *state);
} Page;

typedef struct {
    const Page *page;
    void *state;
    int focus;
} OpenPage;

// What a page asks for. It is carried out after the page has run, since it can free the page.
typedef enum {
    MENU_STAY,
    MENU_BACK,
    // Close every page over the game.
    MENU_RESUME,
    // Show `new_screen`, in place of any other game.
    MENU_SHOW_SCREEN,
    // Both end the game. The first returns to the page that started it, the second to the title.
    MENU_CANCEL_GAME,
    MENU_LEAVE_GAME,
    MENU_QUIT,
} MenuCommand;

// Starts as {context, {canvas}}. Borrows all that it points to but the pages' states.
struct Menu {
    Context *context;
    Form form;
    // What it is drawn over: the backdrop, or else a screen. `play` is that screen if it is a game.
    Backdrop *backdrop;
    Screen *screen;
    PlayScreen *play;
    OpenPage stack[MENU_MOST_DEPTH];
    int depth;
    MenuCommand command;
    Screen *new_screen;
    // Where the top page's panel was last drawn.
    Box panel;
};

void menu_open(Menu *menu, const Page *page);
// The page's state starts with a copy of these bytes.
void menu_open_with(Menu *menu, const Page *page, const void *start, size_t size);
// Brings the top page up to date, after a game has hidden it.
void menu_resume(Menu *menu);
void menu_close_all(Menu *menu);

// Returns whether the picture may change by itself.
bool menu_update(Menu *menu, Nanos now);
// Draws the top page, and returns what it asks of the menu's owner.
MenuCommand menu_run(Menu *menu);

// The rest is for pages. The state is the top page's, so take it before opening another.
void *menu_state(const Menu *menu);
void menu_show_screen(Menu *menu, Screen *screen);
void menu_play(Menu *menu, const PlayRequest *request);

// Each draws the page's panel and title, and returns the space that is left in it. What is drawn
// there scrolls if it is too tall.
Box menu_wide_panel(Menu *menu);
Box menu_side_panel(Menu *menu, float height);
Box menu_large_panel(Menu *menu, float width);
// Returns one of two columns. With too little room, the second goes under all that has been drawn.
Box menu_column(const Menu *menu, Box space, int column);

// Whether a wide panel has room for only one column.
static inline bool space_is_narrow(Box space) {
    return space.width < 730;
}

// These draw round the part that scrolls, so they come after all of it. Places at the foot are
// counted from the left, and the first gives all the room from there on.
Box menu_foot(Menu *menu, int place);
bool menu_foot_button(Menu *menu, int place, const char *label);
void menu_foot_note(Menu *menu, int place, vec4s colour, const char *text);
void menu_title_note(Menu *menu, vec4s colour, const char *text);
void menu_back_button(Menu *menu);
// Draws a way to page through a list, if it is too long.
void menu_pager(Menu *menu, int *list_page, int items, int per_page);
