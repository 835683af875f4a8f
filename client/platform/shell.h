// The shell is what runs the game: a desktop, or a web page. client/browser has the page's version.
#pragma once

#include "base/error.h"
#include "system/files.h"

#include <SDL.h>

#ifdef __EMSCRIPTEN__
enum { IN_BROWSER = 1 };
#else
enum { IN_BROWSER = 0 };
#endif

// Call it once the window has its context.
bool shell_prepare_graphics(bool *is_drawn_in_software, Error *error);
void shell_set_fullscreen(SDL_Window *window, bool full);
int shell_refresh_rate(SDL_Window *window);
bool shell_copy(const char *text);
// Returns whether all that has been written to files will outlast the game. On a desktop it will. A
// page has its files in memory, and the browser stores them a little later, or fails to.
bool shell_files_are_stored(void);

// The rows run from the top, and each pixel has four bytes, of which the last is 255.
typedef struct {
    uint8_t *pixels;
    int width;
    int height;
} Image;

// Keeps the image as a PNG file with that name: on a desktop among the player's pictures, and in a
// browser as a download. If the name is taken, it gets a number. On a desktop, `path` tells where.
bool shell_keep_image(Image image, const char *name, Path *path, Error *error);

// These exist only on a desktop.

// Shows the error to someone who started the game from a menu, and so has no terminal to read.
void shell_explain_failure(const Error *error);
// Saves what has been drawn and not yet shown.
bool shell_save_png(SDL_Window *window, const char *path, Error *error);

// These exist only in a browser.

// Writes the page's own address. If it came from a game server, that is the server's link too.
void shell_page_address(char *link, int capacity);
bool shell_came_from_server(void);
bool shell_allows_fullscreen(void);
// Replaces the code with that of the language whose catalogue the page has now, and starts to fetch
// the one that was asked for. `setting` is the player's own choice, which the next visit begins in.
void shell_ask_for_language(char *code, int capacity, const char *setting);
// The second opens the system's sheet for sharing a link, with words that may be empty. A
// browser allows that only while it handles the player's press.
bool shell_can_share(void);
void shell_share(const char *words, const char *link);
// Leaves this page for another.
void shell_open_link(const char *link);
// Tells the page that the player now has something to lose.
void shell_note_progress(void);
// Returns false if the page came over plain HTTP from beyond the local network, so that anyone on
// the way could change it.
bool shell_came_safely(void);
// Has the browser download a copy of the file under that name.
void shell_offer_file(const char *path, const char *name);
// An SDL_USEREVENT tells that the file which the player picked is at SHELL_CHOSEN_FILE. That path
// reads well in an error. A file over the limit is cut off just beyond it.
#define SHELL_CHOSEN_FILE "That file"
void shell_ask_for_file(int most_bytes);
// The files that the player picks come as if they had been dropped on the page.
void shell_ask_for_files(void);

// On a desktop, both are false. A static page came from a host that has no game server.
static inline bool shell_is_servers_page(void) {
    return IN_BROWSER && shell_came_from_server();
}

static inline bool shell_is_static_page(void) {
    return IN_BROWSER && !shell_came_from_server();
}
