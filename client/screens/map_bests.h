// The player's bests on their own maps, from the database of local play.
#pragma once

#include "screens/context.h"
#include "screens/map_summary.h"
#include "screens/quest_list.h"

// Starts as {0}, which has no bests.
typedef struct {
    // This is set while they are still to be read.
    Context *context;
    json_t *lists;
} MapBests;

// A game that has just ended may still be saving, so they are read in a later update.
void map_bests_refresh(MapBests *bests, Context *context);
// Returns whether they are still awaited. A failure is a toast.
bool map_bests_update(MapBests *bests);
void map_bests_free(MapBests *bests);

// The result has only the par and the player's progress.
ListedQuest map_bests_of_quest(const MapBests *bests, const MapSummary *map);
// Returns the best score in the arena's mode, or 0.
int map_bests_of_arena(const MapBests *bests, const MapSummary *map);
