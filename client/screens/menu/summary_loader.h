// Makes the summary of a map: at once if the map is small, and otherwise in the background.
#pragma once

#include "screens/map_summary.h"
#include "system/task.h"

// Starts as {0}.
typedef struct {
    bool is_loaded;
    MapSummary summary;
    Task *task;
} SummaryLoader;

// This takes over the text.
void summary_loader_start(SummaryLoader *loader, const Path *file, Bytes *text);
void summary_loader_start_file(SummaryLoader *loader, const Path *file);
void summary_loader_fail(SummaryLoader *loader, const Path *file, const Error *failure);
// Returns whether it is at work.
bool summary_loader_update(SummaryLoader *loader);
void summary_loader_free(SummaryLoader *loader);
