// A QR code, for a phone to read a link off the screen.
#pragma once

#include "ui/canvas.h"

// A longer text would need squares that are too small for a camera on a phone's screen.
enum { QR_CODE_LONGEST_TEXT = 1000 };

// Starts as {0}, which draws nothing. It owns the pixels.
typedef struct {
    int side;
    uint8_t *pixels;
} QrCode;

// The result is {0} if the text is too long.
QrCode qr_code_of(const char *text);
void qr_code_free(QrCode *code);
// Cuts a square off the top of the space. It is as large as a camera needs, up to `most_size`.
void qr_code_draw(Canvas *canvas, Box *space, float most_size, const QrCode *code);
