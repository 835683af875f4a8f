// Land as it is drawn. It follows the match a moment late, so that a capture sweeps across what it
// takes.
#pragma once

#include "rules/match.h"

typedef struct {
    // This is the wash, as the screen shows it. Land that nobody owns is white.
    uint8_t colour[3];
    // A cell that has just changed hands is darker, until its ink dries.
    uint8_t wetness;
} LandTexel;

// Owns its memory. It is all {0} in a match without land.
typedef struct {
    // Each cell has a look, the owner that was last noted, and the time by `clock` when that shows.
    LandTexel *texels;
    uint16_t *owners;
    double *due;
    // These cells are waiting or drying.
    CellList changing;
    CellSet is_changing;
    CellSet rippled;
    // Looks are indexed by owner.
    LandTexel looks[MOST_SEATS_WITH_LAND + 1];
    // The clock counts seconds of the match's own time.
    double clock;
    // Each row has the number of the last update that changed it.
    int *row_updates;
    int updates;
} LandPaint;

void land_paint_init(LandPaint *paint, const World *world);
void land_paint_free(LandPaint *paint);

// Both are called as the scene's are. `followed` is a seat, or SNAKE_NONE. While no tick is noted,
// the paint stays as it was.
void land_paint_note_tick(LandPaint *paint, const World *world, int followed);
void land_paint_note_snapshot(LandPaint *paint, const World *world);
void land_paint_update(LandPaint *paint, const Match *match, int followed, float seconds);
