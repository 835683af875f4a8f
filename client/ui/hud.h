// What is drawn over the world during a match. Each frame, a screen says what it has to add, and
// the HUD chooses one caption and lays everything out. The screen draws its own parts in their
// places.
#pragma once

#include "ui/callouts.h"
#include "ui/event_feed.h"
#include "ui/hud_layout.h"
#include "ui/standings.h"
#include "views/renderer.h"

enum { MOST_STATUS_LINES = 2, COUNT_NONE = 0, COUNT_GO = -1 };

typedef struct {
    // This is the player's seat, or SNAKE_NONE.
    int own;
    // This is NULL in a replay.
    const RoomDescription *room;
    // This is the most important thing that the screen has to say, if anything.
    Caption standing;
    // This is one beat of a countdown that the screen runs itself.
    int count;
    // These short lines tell of the connection. Those that are empty are left out.
    Text status[MOST_STATUS_LINES];
    // This is NULL unless the screen is being touched.
    const TouchLayout *touch;
    const char *fire_key;
    // With NULL, no picture is offered.
    const char *picture_key;
    // The screen draws a card of this height in the place of the results.
    float own_panel_height;
    bool shows_scores;
    // The break leads up to a match, so it has no results.
    bool is_starting;
    bool hides_map_name;
    bool has_join_button;
    bool has_replay_bar;
    bool has_chat;
    bool is_typing;
} HudOptions;

// Starts as {0}, and lasts from one map to the next.
typedef struct {
    EventFeed feed;
    Shares shares;
    Callouts callouts;
    // The minimap has grown this far to show a fold, from 0 to 1.
    float fold_growth;
    // These follow the match during a round, and then stay as they were at its end.
    Standings standings;
    ShareBar share_bar;
    // They are the results of this round, which ended so many seconds ago, unless it is 0.
    int ended_round;
    float results_age;
    // A part fades out as the way ahead swings under it. These run from 0 to 1.
    float fading[PLACE_COUNT];
    // These are as of the last frame.
    Caption caption;
    HudLayout layout;
    Box picture_button;
    // Beside a flat board, each fold that is on offer has a card that can be pressed.
    Box fold_cards[TOPOLOGY_COUNT];
} Hud;

// Call it before the world is drawn, once the canvas has its size. Returns the margins that the
// world should keep clear of.
Margins hud_update(Hud *hud, Canvas *canvas, const Scene *scene, const HudOptions *options,
                   float seconds);
// Call it instead while a menu hides the HUD, so that old news is not told afterwards.
void hud_wait(Hud *hud, float seconds);
void hud_draw(Hud *hud, Canvas *canvas, const Scene *scene, const Renderer *renderer,
              const HudOptions *options);

// Returns a part's box, and sets the canvas to fade what is drawn next as much as that part.
Box hud_begin_part(const Hud *hud, Canvas *canvas, Place place);
// Call it before drawing anything that is not one of the parts.
void hud_end_part(Canvas *canvas);

// Draws a card in the middle of a screen that has no match to show. Unless `seconds` is negative,
// it has a bar that moves with that time.
void hud_draw_notice(Canvas *canvas, const char *title, const char *detail, const char *keys,
                     float seconds);
