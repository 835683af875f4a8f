// Where each part of the HUD goes. The places are cut from the edges of the screen, so none can
// overlap another, and the middle is left to the world.
//
//   ┌──────────── shares ────────────┐    Upright, the two columns end above the way
//   │ score        gain    standings │    ahead, and the caption goes above the thumbs.
//   │ small buttons         previews │
//   │ status       stage     minimap │    A panel of results, or the table of scores,
//   │ chat                           │    takes the place of a column.
//   │ arrows   count caption actions │
//   └────────── replay bar ──────────┘
#pragma once

#include "ui/captions.h"
#include "ui/touch_buttons.h"

typedef enum { HUD_IN_ROUND, HUD_IN_QUEST, HUD_BETWEEN_ROUNDS } HudPhase;

// What there is to be placed. A part whose height is 0 is left out.
typedef struct {
    HudPhase phase;
    const Caption *caption;
    // This is NULL unless the screen is being touched.
    const TouchLayout *touch;
    float standings_height;
    // The panel is the table of scores in a round, and the results after one.
    float panel_height;
    int status_lines;
    int previews;
    // As this goes from 0 to 1, the minimap grows to show a fold.
    float fold;
    // The minimap is lower than a square by this share, for a map that is wider than it is high.
    float map_flatness;
    // Beside a flat board, a small card takes the minimap's place.
    bool has_flat_board;
    bool has_score;
    bool has_shares;
    bool has_count;
    bool has_join_button;
    bool has_replay_bar;
    bool has_chat;
    bool is_typing;
} HudNeeds;

// A place that is not needed, or has no room, is empty.
typedef enum {
    PLACE_SHARES,
    PLACE_SCORE,
    PLACE_STANDINGS,
    PLACE_MINIMAP,
    PLACE_PREVIEWS,
    PLACE_PANEL,
    PLACE_CAPTION,
    PLACE_COUNTDOWN,
    PLACE_STATUS,
    PLACE_JOIN_BUTTON,
    PLACE_REPLAY_BAR,
    PLACE_ARROWS,
    PLACE_ACTIONS,
    PLACE_SMALL_BUTTONS,
    // These two are seldom filled.
    PLACE_CHAT,
    PLACE_GAIN,
    PLACE_COUNT,
} Place;

enum { STATUS_LINE_HEIGHT = 22 };

typedef struct {
    Box places[PLACE_COUNT];
    // A quest's board goes here, and so does the world between rounds.
    Box stage;
} HudLayout;

HudLayout hud_layout(Canvas *canvas, const HudNeeds *needs);

static inline bool place_is_empty(Box box) {
    return box.width < 1 || box.height < 1;
}
