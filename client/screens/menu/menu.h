// The stack of menu pages, and the game or replay under them.
#pragma once

#include "menu/backdrop.h"
#include "menu/player_record.h"
#include "menu/server_browser.h"
#include "platform/file_list.h"
#include "screens/play_screen.h"
#include "ui/form.h"

enum { MENU_MOST_DEPTH = 8 };

typedef struct Menu Menu;

typedef struct {
    const char *title;
    // Draws the page and acts on it.
    void (*run)(Menu *menu);
    // Called when it is opened. May be NULL.
    void (*open)(Menu *menu);
} Page;

typedef struct {
    const Page *page;
    int focus;
} OpenPage;

// The pages that a game was started from, and their server.
typedef struct {
    OpenPage stack[MENU_MOST_DEPTH];
    int depth;
    PlayRequest request;
} Origin;

// Borrows the context, and stays at one address.
struct Menu {
    Context *context;
    Form form;
    OpenPage stack[MENU_MOST_DEPTH];
    int depth;
    Origin origin;
    // NULL while the backdrop shows. `play` is the same thing, if it is a game.
    Screen *screen;
    PlayScreen *play;
    Backdrop backdrop;
    // An answer is awaited, so the picture may change by itself.
    bool busy;
    bool quit;
    Nanos toast_expires;

    // The rest belongs to the pages. `request` has the server that was chosen last.
    PlayRequest request;
    ServerBrowser browser;
    PlayerRecord player_record;
    FileList files;
    Task *loading_replay;
    // Which part of a long list is shown.
    int list_page;
    ServerText typed_server;
    char typed_name[NAME_CAPACITY];
    Path typed_path;
    // The key that is being chosen, as an index over all of the bindings plus one. Else 0.
    int rebinding;
    // The field that the keyboard on the screen fills in.
    char *text;
    size_t text_capacity;
    bool text_is_secret;
};

void menu_free(Menu *menu);

// Returns whether it used the event.
bool menu_handle_event(Menu *menu, const SDL_Event *event);
void menu_update(Menu *menu, Nanos now);
void menu_draw(Menu *menu, Nanos now);

void menu_open(Menu *menu, const Page *page);
void menu_back(Menu *menu);
// Takes over the screen, in place of any other, and hides the pages. NULL shows the title.
void menu_show_screen(Menu *menu, Screen *screen);
void menu_play(Menu *menu, const PlayRequest *request);
// Ends the game, and shows the page that it was started from, or else the title.
void menu_cancel_game(Menu *menu);

// Each draws the page's panel and title, and returns the space that is left in it.
Box menu_wide_panel(Menu *menu);
Box menu_side_panel(Menu *menu, float height);
// A button at the foot of that space, counted from the left.
bool menu_foot_button(Menu *menu, Box space, int place, const char *label);
// Call it last, so that it is not the first to have the focus.
void menu_back_button(Menu *menu, Box space);
// Draws a way to page through a list, if it is too long. Returns the first item to show.
int menu_pager(Menu *menu, Box space, int items, int per_page);
