// A stack of pages, of which the top one is shown.
#pragma once

#include "menu/backdrop.h"
#include "play/play_screen.h"
#include "ui/form.h"

enum { MENU_MOST_DEPTH = 12 };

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
    // With this, `open` is called again when a page over it closes, too.
    bool reopens;
    // Called under other pages too. Returns whether an answer is awaited.
    bool (*update)(void *state, Nanos now);
    void (*close)(void *state);
    // Takes the place of the backdrop, under other pages too.
    void (*draw_behind)(Menu *menu, void *state, const Target *target);
    // Sees each event as it comes, before the form does. Returns whether it used the event.
    bool (*take_event)(Menu *menu, const SDL_Event *event);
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
    // End any game, and open the editor on `map_to_edit`.
    MENU_EDIT_MAP,
    MENU_QUIT,
} MenuCommand;

// With neither of the two, the editor asks what kind of map to start.
typedef struct {
    // A file to change, or empty.
    Path file;
    // The text of a map to change a copy of, or empty. The editor takes it over.
    Bytes copy;
} MapToEdit;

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
    MapToEdit map_to_edit;
    // The field for the player's name has the focus, so the name may be unfinished.
    bool is_typing_name;
    // This is what is left of the strip along the top of the page's card.
    Box header;
    // The top page has not been drawn yet, or else was last measured for a canvas of this size.
    bool is_new_page;
    vec2s measured_for;
};

void menu_open(Menu *menu, const Page *page);
// The page's state starts with a copy of these bytes.
void menu_open_with(Menu *menu, const Page *page, const void *start, size_t size);
// Brings the top page up to date, after a game has hidden it.
void menu_resume(Menu *menu);
void menu_close_all(Menu *menu);

void menu_handle_event(Menu *menu, const SDL_Event *event);
// Returns the page that takes the place of the backdrop, or NULL.
const OpenPage *menu_page_behind(const Menu *menu);
// Returns whether the picture may change by itself.
bool menu_update(Menu *menu, Nanos now);
// Draws the top page, and returns what it asks of the menu's owner.
MenuCommand menu_run(Menu *menu);

// The rest is for pages. The state is the top page's, so take it before opening another.
void *menu_state(const Menu *menu);
void menu_show_screen(Menu *menu, Screen *screen);
void menu_play(Menu *menu, const PlayRequest *request);
void menu_edit_map(Menu *menu, const MapToEdit *map);

// These are the widths of cards, and the least heights: a card for a list does not change its size
// as the list does.
enum { NARROW_CARD = 420, MIDDLE_CARD = 640, WIDE_CARD = 880, FITTED_CARD = 0, LIST_CARD = 480 };

// Draws the page's card, and returns the space to cut its contents from. The card is as tall as
// they are, and they scroll where the canvas has no room for that.
Box *menu_card(Menu *menu, float width, float least_height);
// This card has no strip for a title.
Box *menu_untitled_card(Menu *menu, float width);

// These go in the strip along the top, which does not scroll, so they come after the contents. The
// title gets the room that they leave. Only the way back is at the left.
void menu_back_button(Menu *menu);
bool menu_header_button(Menu *menu, const char *label);
void menu_header_note(Menu *menu, vec4s colour, const char *text);
// Draws a way to page through a list, if it is too long. It is the page's last widget.
void menu_pager(Menu *menu, int *list_page, int items, int per_page);

// Says in the middle of a card why it has nothing to show. Empty text takes no room.
void menu_empty_note(Menu *menu, Box *space, vec4s colour, const char *text);
