// Land as it is drawn. It follows the match a moment late, so that a capture sweeps across what it
// takes.
#pragma once

#include "rules/match.h"

// The low bits of a texel's marks hold its pattern, and the rest hold how brightly the cell
// flashes.
enum { LAND_PATTERN_MASK = 7, LAND_FLASH_SHIFT = 3 };
// The PLAIN_PATTERNS lie between these two. The followed snake's land is solid.
enum { LAND_UNOWNED = 0, LAND_FOLLOWED = 7 };

typedef struct {
    // The colour is as the screen shows it.
    uint8_t colour[3];
    uint8_t marks;
} LandTexel;

// Owns its memory. It is all {0} in a match without land.
typedef struct {
    // Each cell has a look, the owner that was last noted, and the time by `clock` when that shows.
    LandTexel *texels;
    uint16_t *owners;
    double *due;
    // These cells are waiting or flashing.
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

// Both are called as the scene's are. `followed` is a seat, or SNAKE_NONE.
void land_paint_note_tick(LandPaint *paint, const World *world, int followed);
void land_paint_note_snapshot(LandPaint *paint, const World *world);
void land_paint_update(LandPaint *paint, const Match *match, int followed, float seconds);
