// The shell is what runs the game: a desktop, or a web page. client/browser has the page's version.
#pragma once

#include "base/error.h"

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

// These exist only on a desktop.

// Shows the error to someone who started the game from a menu, and so has no terminal to read.
void shell_explain_failure(const Error *error);
// Saves what has been drawn and not yet shown.
bool shell_save_png(SDL_Window *window, const char *path, Error *error);

// These exist only in a browser.

// Writes the link to the server that the page came from.
void shell_own_server(char *link, int capacity);
// Has the browser download the file, and removes it.
void shell_offer_file(const char *path);
// An SDL_USEREVENT tells that the file which the player picked is at SHELL_CHOSEN_FILE.
#define SHELL_CHOSEN_FILE "/tmp/the chosen file"
void shell_ask_for_file(void);
