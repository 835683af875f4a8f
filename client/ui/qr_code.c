#include "ui/qr_code.h"

#include "base/alloc.h"

#include <qrencode.h>

enum { MARGIN_MODULES = 4 };

void qr_code_draw(Canvas *canvas, vec2s corner, float size, const char *text) {
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code) {
        return;
    }
    int count = code->width * code->width;
    uint8_t *pixels = alloc_zeroed((size_t)count, 4);
    for (int i = 0; i < count; i++) {
        pixels[4 * i + 3] = code->data[i] & 1 ? UINT8_MAX : 0;
    }
    GLuint texture = gpu_make_texture(canvas->gpu, UNIT_IMAGE, code->width, code->width, 4, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // Each module is a whole number of pixels.
    float scale = canvas->pixels_per_unit;
    float side = (float)code->width *
                 fmaxf(floorf(size * scale / (float)(code->width + 2 * MARGIN_MODULES)), 1) / scale;
    canvas_box(canvas, (Box){corner.x, corner.y, size, size}, 6, INK);
    canvas_image(canvas,
                 (Box){roundf((corner.x + (size - side) / 2) * scale) / scale,
                       roundf((corner.y + (size - side) / 2) * scale) / scale, side, side},
                 texture, INK);
    glDeleteTextures(1, &texture);
    free(pixels);
    QRcode_free(code);
}
