// What is round the game: a desktop, or a web page. client/browser has the second implementation.
#pragma once

#include "platform/window.h"

#ifdef __EMSCRIPTEN__
enum { IN_BROWSER = 1 };
#else
enum { IN_BROWSER = 0 };
#endif

// Call it once the window has its context.
bool shell_prepare_graphics(Window *window, Error *error);
void shell_set_fullscreen(const Window *window, bool full);
int shell_refresh_rate(const Window *window);
bool shell_copy(const char *text);

// Only on a desktop.

// For someone who started the game from a menu, and so has no terminal to read.
void shell_explain_failure(const Error *error);
// Saves what has been drawn and not yet shown.
bool shell_save_png(const Window *window, const char *path, Error *error);

// Only in a browser.

// The link to the server that the page came from.
void shell_own_server(char *link, int capacity);
// Has the browser download the file, and removes it.
void shell_offer_file(const char *path);
// An SDL_USEREVENT tells that the file which the player picked is at SHELL_CHOSEN_FILE.
#define SHELL_CHOSEN_FILE "/tmp/the chosen file"
void shell_ask_for_file(void);
