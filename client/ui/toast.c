#include "ui/toast.h"

#include <stdarg.h>

#define SHOWN_TIME (8 * SECOND)

void toast_show(Toast *toast, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(toast->message.text, sizeof toast->message.text, format, arguments);
    va_end(arguments);
    toast->expires = 0;
}

void toast_draw(Toast *toast, Canvas *canvas, Nanos now) {
    if (!toast->message.text[0]) {
        return;
    }
    if (!toast->expires) {
        toast->expires = now + SHOWN_TIME;
    }
    TextStyle style = {.size = 15,
                       .colour = GOLD,
                       .align = ALIGN_CENTRE,
                       .most_width = fminf(canvas->width - 60, 700)};
    Paragraph text = canvas_wrap(canvas, style, toast->message.text);
    canvas_box(canvas,
               (Box){(canvas->width - text.width) / 2 - 18, 8, text.width + 36,
                     22 * (float)text.count + 18},
               10, (vec4s){{0.16f, 0.12f, 0.03f, 0.96f}});
    canvas_paragraph(canvas, v2(canvas->width / 2, 28), style, 22, &text);
    if (now > toast->expires) {
        *toast = (Toast){0};
    }
}
