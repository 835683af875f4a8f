#include "menu/qr_code.h"

#include "base/alloc.h"
#include "ui/theme.h"

#include <qrencode.h>

static const float LEAST_SIZE = 184;
static const float MODULE_SIZE = 4;

// Readers need a light margin.
enum { MARGIN_MODULES = 4 };

QrCode qr_code_of(const char *text) {
    QRcode *made = strlen(text) <= QR_CODE_LONGEST_TEXT
                       ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L)
                       : NULL;
    if (!made) {
        return (QrCode){0};
    }
    int count = made->width * made->width;
    QrCode code = {.side = made->width, .pixels = alloc_zeroed((size_t)count, 4)};
    for (int i = 0; i < count; i++) {
        memset(&code.pixels[4 * (size_t)i], made->data[i] & 1 ? UINT8_MAX : 0, 4);
    }
    QRcode_free(made);
    return code;
}

void qr_code_free(QrCode *code) {
    free(code->pixels);
    *code = (QrCode){0};
}

void qr_code_draw(Canvas *canvas, Box *space, float most_size, const QrCode *code) {
    if (!code->pixels) {
        return;
    }
    float modules = (float)(code->side + 2 * MARGIN_MODULES);
    float size =
        fminf(fmaxf(fminf(MODULE_SIZE * modules + 1, most_size), LEAST_SIZE), space->width);
    Box square = box_centred(cut_top(space, size, GAP), size, size);
    float margin = size * MARGIN_MODULES / modules;
    canvas_edged_box(canvas, square, CORNER_RADIUS, PANEL, 0.5f, CREASE);
    canvas_squares(canvas, box_inset(square, margin, margin), code->side, code->side, code->pixels,
                   INK);
}
