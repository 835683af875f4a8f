// A message from the game itself, which shows for a few seconds: at the top of the window over a
// menu, and as the HUD's caption during play.
#pragma once

#include "system/clock.h"
#include "ui/canvas.h"

// Starts as {0}.
typedef struct {
    // This is empty while there is no message.
    Text message;
    // This is 0 until the message is first drawn.
    Nanos expires;
} Toast;

// Replaces any message that is showing.
void toast_show(Toast *toast, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Call it for each picture that has the message. It clears the message once its time is up.
void toast_note_shown(Toast *toast, Nanos now);
// Draws it over a menu.
void toast_draw(Toast *toast, Canvas *canvas, Nanos now);
