#include "ui/toast.h"

#include "ui/captions.h"

#include <stdarg.h>

#define SHOWN_TIME (8 * SECOND)

void toast_show(Toast *toast, const char *format, ...) {
    // The extra byte lets text_of see whether it would cut a character.
    char formatted[TEXT_CAPACITY + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted, sizeof formatted, format, arguments);
    va_end(arguments);
    toast->message = text_of("%s", formatted);
    toast->expires = 0;
}

void toast_note_shown(Toast *toast, Nanos now) {
    if (!toast->expires) {
        toast->expires = now + SHOWN_TIME;
    } else if (now > toast->expires) {
        *toast = (Toast){0};
    }
}

void toast_draw(Toast *toast, Canvas *canvas, Nanos now) {
    if (!toast->message.text[0]) {
        return;
    }
    Caption caption = caption_of(CAPTION_TOAST, "%s", toast->message.text);
    // The mark sets it apart from the page under it, which is of the same paper.
    SDL_strlcpy(caption.badge, "i", sizeof caption.badge);
    Box space = box_inset((Box){0, 0, canvas->width, canvas->height}, 10, 10);
    vec2s size = caption_size(canvas, &caption, fminf(space.width, 700));
    Facing before = canvas_face_as_text(canvas, space);
    caption_draw(canvas, box_centred(cut_top(&space, size.y, 0), size.x, size.y), &caption);
    canvas_face(canvas, before);
    toast_note_shown(toast, now);
}
