// Pages of tiles, one for each map of a list. A map is loaded only once its tile is in sight.
#pragma once

#include "menu/menu.h"
#include "menu/summary_loader.h"
#include "platform/file_list.h"
#include "screens/map_bests.h"

enum { MAPS_PER_PAGE = 120 };
_Static_assert(MAPS_PER_PAGE + 8 < MOST_WIDGETS, "a form must hold a page of maps");

// Starts as {0}.
typedef struct {
    int list_page;
    SummaryLoader tiles[MAPS_PER_PAGE];
    // The last picture left a tile in sight empty.
    bool is_loading;
} MapGrid;

typedef struct {
    int count;
    // Starts loading the map at that place in the list.
    void (*load)(const void *source, int place, SummaryLoader *loader);
    const void *source;
    // This may be NULL.
    const MapBests *bests;
} MapList;

// Returns a list of these files, which it borrows.
MapList map_list_of_files(const FileList *files);

// Returns the place of the map that was chosen, or -1.
int map_grid_run(Menu *menu, MapGrid *grid, Box *space, MapList list);
// This is the page's last widget.
void map_grid_pager(Menu *menu, MapGrid *grid, int count);
// Returns whether it needs another picture.
bool map_grid_update(MapGrid *grid);
// Frees what it has loaded, which it then loads afresh if it is run again.
void map_grid_forget(MapGrid *grid);
