// Keeps the page's elements for a screen reader like the game's screen, and passes the news on.
#pragma once

#include "app/announcer.h"
#include "app/outline.h"

// Starts as {outliner.screens}.
typedef struct {
    Outliner outliner;
    Announcer announcer;
    // This is the outline that the page has.
    json_t *shown;
} PageReader;

// Call it after each step.
void reader_update(PageReader *reader);
