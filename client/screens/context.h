// What every part of the running game shares.
#pragma once

#include "connection/connection.h"
#include "platform/speaker.h"
#include "platform/window.h"
#include "player_data/preferences.h"
#include "render/quality.h"
#include "screens/run_options.h"
#include "ui/canvas.h"

// Stays at one address.
typedef struct {
    RunOptions options;
    Preferences preferences;
    KeyPair keys;
    LocalServer local_server;
    // The rest is there once it is open.
    Window window;
    Gpu gpu;
    Canvas canvas;
    Speaker speaker;
    Controls controls;
    // Something for the menu to tell the player, or empty.
    Error remark;
    // A recording was asked for and is incomplete.
    Error fault;
} App;

bool app_open(App *app, Error *error);
void app_close(App *app);

// Under the player's name and in their skin.
Connection *app_connect(App *app, const PlayRequest *request, SessionOptions options);

// Puts the preferences into effect, and saves them.
void app_commit_preferences(App *app);
QualityLevel app_quality(const App *app);
// Logs the line, with --verbose.
void app_trace(const App *app, const char *what, const char *text);
