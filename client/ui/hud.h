// Everything drawn over the world during a match.
#pragma once

#include "inside/vista.h"
#include "ui/canvas.h"

// Starts as {0}.
typedef struct {
    // The latest news, and when it came by the scene's clock.
    char news[160];
    vec4s news_colour;
    double news_time;
} Hud;

void hud_announce(Hud *hud, const Scene *scene, vec4s colour, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// Call after each tick that the match plays.
void hud_note_tick(Hud *hud, const Scene *scene);

// `own` is the player's seat, or SNAKE_NONE. The vista is used in the views from inside.
void hud_draw(const Hud *hud, Canvas *canvas, const Scene *scene, int own, GLuint minimap,
              const Vista *vista);

// A line along the bottom of the screen.
void hud_draw_hint(Canvas *canvas, const char *text, float strength);
// A panel in the middle of the screen.
void hud_draw_notice(Canvas *canvas, const char *title, const char *detail);
// `code` is the private arena's, or empty.
void hud_draw_connection(Canvas *canvas, int ping_ms, int loss_percent, const char *code);
