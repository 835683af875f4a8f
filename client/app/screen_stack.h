// All that can be in the window, from the bottom up: the backdrop, the main menu, a game or replay,
// and the menu over that. A game hides the first two, which keep their place for a return.
#pragma once

#include "menu/dropped_files.h"
#include "menu/menu.h"

// Stays at one address.
typedef struct {
    Backdrop backdrop;
    Menu main_menu;
    // NULL while the main menu shows.
    Screen *game;
    // This counts each change of `game`.
    int games_begun;
    Menu game_menu;
    DroppedFiles dropped;
} ScreenStack;

void screen_stack_init(ScreenStack *stack, Context *context);
void screen_stack_free(ScreenStack *stack);

// Each ends any game that is under way. The second takes over the screen.
void screen_stack_show_title(ScreenStack *stack);
void screen_stack_show_game(ScreenStack *stack, Screen *game);
// This ends any game too, and takes over the map's text. On failure it changes nothing else.
bool screen_stack_show_editor(ScreenStack *stack, MapToEdit *map, Error *error);
// The menu that is shown, or NULL.
Menu *screen_stack_menu(ScreenStack *stack);
// Returns how many pages and games the player has opened, on the way from the title to here.
int screen_stack_depth(const ScreenStack *stack);

void screen_stack_handle_event(ScreenStack *stack, const SDL_Event *event);
// Call the first for each file that is dropped or picked, and the second after the last.
void screen_stack_take_file(ScreenStack *stack, const char *path);
void screen_stack_show_files(ScreenStack *stack);
// Call it for the window's close button. Returns whether to quit now. If not, it has opened a page
// that asks the host whether they mean to leave.
bool screen_stack_ask_to_quit(ScreenStack *stack);
// Returns whether the picture may change by itself, other than by the backdrop's moving.
bool screen_stack_update(ScreenStack *stack, Nanos now, float seconds);
// Draws what is under any menu.
void screen_stack_draw(ScreenStack *stack, const Target *target, Nanos now, float seconds);
// Draws any menu, and does what it asks. Returns whether the player chose to quit.
bool screen_stack_run_menu(ScreenStack *stack);
