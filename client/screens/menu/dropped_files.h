// Files that the player drops on the window, or picks in a browser. Maps are kept as they come, and
// what is to be shown waits here until the last file has come.
#pragma once

#include "menu/menu.h"
#include "player_data/collection.h"
#include "replay/playback.h"

enum { MOST_REPORTED_FILES = 4 };

typedef struct {
    int added;
    int refused;
    // These say why the first few were refused.
    Text faults[MOST_REPORTED_FILES];
} DropReport;

// Starts as {0}.
typedef struct {
    DropReport report;
    Path last_map;
    Collection collection;
    bool has_replay;
    Playback replay;
} DroppedFiles;

// It has finished with the file when it returns.
void dropped_files_take(DroppedFiles *dropped, const char *path, bool only_maps);
bool dropped_files_are_none(const DroppedFiles *dropped);
// Call one of these after the last file. The first only makes a toast.
void dropped_files_tell(DroppedFiles *dropped, Toast *toast);
// This opens pages over the title. It returns the screen of a replay, or NULL.
Screen *dropped_files_show(DroppedFiles *dropped, Menu *menu);
void dropped_files_free(DroppedFiles *dropped);

// Returns how many files were taken and refused, or nothing where that goes without saying.
Text drop_report_count(const DropReport *report);
