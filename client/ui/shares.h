// Each player's share of the land, and the bar that shows them all. The rules clear the land as a
// round ends, so the last shares are kept here for its results.
#pragma once

#include "rules/match.h"
#include "ui/canvas.h"

// Starts as {0}.
typedef struct {
    // This is 0 while no shares are known.
    int floor_cells;
    // These are indexed by seat. The bar eases towards the true counts.
    int cells[MOST_SEATS_WITH_LAND];
    float bar_cells[MOST_SEATS_WITH_LAND];
    // These tell of the match when it was last noted.
    int round;
    bool playing;
    // The picture still shows the land, though the round may have ended.
    bool is_painted;
} Shares;

// Call them after a snapshot, and after each tick.
void shares_note_snapshot(Shares *shares, const Match *match);
void shares_note_tick(Shares *shares, const Match *match);
// With `seconds` INFINITY, the bar is up to date at once.
void shares_ease(Shares *shares, float seconds);

static inline bool shares_are_known(const Shares *shares) {
    return shares->floor_cells > 0;
}

// Each returns a text such as "23%". A side is the seat's team, or else the seat alone.
Text share_in_words(int cells, int floor_cells);
Text shares_of_side(const Shares *shares, const Match *match, int seat);

enum { MOST_BAR_PARTS = 32 };

typedef struct {
    float share;
    vec4s colour;
} BarPart;

// The bar stands for the whole floor, and each side has a part of it.
typedef struct {
    // The player's comes first and is outlined. It is transparent if there is no such side.
    BarPart own;
    BarPart others[MOST_BAR_PARTS];
    int other_count;
} ShareBar;

// `own` is a seat, or SNAKE_NONE.
ShareBar share_bar_of(const Shares *shares, const Match *match, int own);
void share_bar_draw(const ShareBar *bar, Canvas *canvas, Box box);
