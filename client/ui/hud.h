// Everything drawn over the world during a match.
#pragma once

#include "panes/inside_frame.h"
#include "ui/canvas.h"

Box minimap_room(const Canvas *canvas);

typedef struct {
    // The player's seat, or SNAKE_NONE.
    int own;
    bool shows_scores;
    GLuint minimap;
    // Used in the views from inside.
    const InsideFrame *inside_frame;
    // The break leads up to a match, so it has no results.
    bool is_starting;
} HudOptions;

void hud_draw(Canvas *canvas, const Scene *scene, HudOptions options);

// Draws one beat of a countdown, in which 0 is "Go!".
void hud_draw_count(Canvas *canvas, float x, int number);
// The note goes beside a quest's name and moves.
void hud_draw_quest_note(Canvas *canvas, const char *text);
// What follows the number of moves, such as "moves · par 12".
Text hud_moves_and_par(const Map *map, int moves);
// Says which fold the player holds, and what firing it now would do. `key` is what fires it.
void hud_draw_held_fold(Canvas *canvas, const Scene *scene, float bottom, const char *key);
// Draws text on a panel, as near the middle as the minimap allows. Returns the panel's top.
float hud_draw_caption(Canvas *canvas, float bottom, TextStyle style, const char *text);
// A hint is a caption along the bottom of the screen. It may take two rows.
float hud_draw_hint(Canvas *canvas, const char *text, float strength);
// A panel in the middle of the screen, with a bar if `progress` is not negative. Over 1, the bar
// only shows that something is going on, and the number is a time in seconds.
void hud_draw_notice(Canvas *canvas, const char *title, const char *detail, float progress);
// `invitation` is what friends need to join, or empty.
void hud_draw_connection(Canvas *canvas, int ping_ms, int loss_percent, const char *invitation);
// How far down the lines at the left may come, above the captions or the thumbs.
float hud_left_bottom(const Canvas *canvas);
vec2s hud_quest_note_corner(const Canvas *canvas);
