// A message that shows at the top of the window for a few seconds.
#pragma once

#include "system/clock.h"
#include "ui/canvas.h"

// Starts as {0}.
typedef struct {
    // Empty while there is none.
    Error message;
    // 0 until the message is first drawn.
    Nanos expires;
} Toast;

// Clears the message once its time is up.
void toast_draw(Toast *toast, Canvas *canvas, Nanos now);
