// The game in its window, one frame at a time.
#pragma once

#include "app/arguments.h"
#include "app/film.h"
#include "app/frame_stats.h"
#include "app/screen_stack.h"
#include "app/warm_up.h"
#include "platform/text_input.h"

// Starts as {arguments, {arguments.options}}, with its screens initialised. Stays at one address.
typedef struct {
    Arguments given;
    Context context;
    ScreenStack screens;
    TextInput text_input;
    bool is_open;
    bool quit;
    // Set from outside, while a page is hidden or has lost its graphics.
    bool cannot_draw;
    Nanos last_update;
    Nanos last_draw;
    // When there was last any input, or anything to wait for.
    Nanos last_activity;
    // When a frame was last timed for the automatic quality.
    Nanos last_timed;
    WarmUp warm_up;
    Film film;
    FrameStats stats;
} App;

// Opens the window, on the title unless a game has been put on the stack.
// This opens what --edit names, or with an empty name the map that was last edited.
bool app_show_editor(App *app, Error *error);
bool app_open(App *app, Error *error);
// Takes input, updates, and draws if there is anything new to see. It never waits, but returns when
// it should next be called. Call it until `quit` is set.
Nanos app_step(App *app);
// Gives --json and --screenshot their results. Returns false if the run ended on a failed game.
bool app_finish(App *app, Error *error);
// Waits until all is saved. Call it even if the app was never opened.
void app_close(App *app);
