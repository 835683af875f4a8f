// What the server's page is opened with.
#pragma once

#include "menu/pages.h"
#include "menu/server_browser.h"

typedef struct {
    PlayRequest request;
    // The list on the page under it, which shows the favourites.
    ServerBrowser *browser;
    // A bit for each Mode that the server has said it lacks.
    int missing_modes;
} ChosenServer;
