// A message that shows at the top of the window for a few seconds.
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
// Clears the message once its time is up.
void toast_draw(Toast *toast, Canvas *canvas, Nanos now);
