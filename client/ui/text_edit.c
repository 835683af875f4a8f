#include "ui/text_edit.h"

#include "mapfile/map_link.h"
#include "platform/scripts.h"
#include "system/text.h"

#include <string.h>

static void append(char *text, size_t capacity, const char *more) {
    size_t used = strlen(text);
    text_copy_printable(text + used, capacity - used, more);
}

static void erase_last_character(char *text) {
    size_t size = strlen(text);
    while (size > 0) {
        size--;
        if ((text[size] & 0xC0) != 0x80) {
            break;
        }
    }
    text[size] = '\0';
}

// Only the first line is pasted, since a copied address usually brings a line break along. A link
// to a map is so long that a mail program breaks it, and there the lines are joined.
static void paste(char *text, size_t capacity) {
    char *clipboard = SDL_GetClipboardText();
    char *line = clipboard + strspn(clipboard, " \t\r\n");
    char line_end = map_link_is_in(line) ? ' ' : '\0';
    for (char *end = strpbrk(line, "\r\n"); end; end = strpbrk(end, "\r\n")) {
        *end = line_end;
    }
    append(text, capacity, line);
    SDL_free(clipboard);
}

SDL_Keysym shortcut_key(SDL_Keysym key) {
    if (key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        key.sym = SDLK_a + (int)(key.scancode - SDL_SCANCODE_A);
    }
    return key;
}

bool text_edit_apply(char *text, size_t capacity, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) {
        append(text, capacity, event->text.text);
        return true;
    }
    SDL_Keysym key = event->type == SDL_KEYDOWN ? shortcut_key(event->key.keysym) : (SDL_Keysym){0};
    bool control = key.mod & KMOD_CTRL;
    if (control && (key.sym == SDLK_BACKSPACE || key.sym == SDLK_u)) {
        text[0] = '\0';
    } else if (key.sym == SDLK_BACKSPACE) {
        erase_last_character(text);
    } else if ((control && key.sym == SDLK_v) || (key.mod & KMOD_SHIFT && key.sym == SDLK_INSERT)) {
        paste(text, capacity);
    } else {
        return false;
    }
    return true;
}

const char *text_edit_ending(Canvas *canvas, TextStyle style, const char *text, float width) {
    // No field is wide enough for more than this.
    enum { MOST_SHOWN_BYTES = 240 };
    size_t size = strlen(text);
    if (size > MOST_SHOWN_BYTES) {
        text += size - MOST_SHOWN_BYTES;
        while ((*text & 0xC0) == 0x80) {
            text++;
        }
    }
    while (canvas_text_width(canvas, style, text) > width && strlen(text) > 4) {
        text += 1 + strlen(text) / 16;
        while ((*text & 0xC0) == 0x80) {
            text++;
        }
    }
    return text;
}

static void draw_caret(Canvas *canvas, vec2s end, TextStyle style) {
    float half = 0.6f * style.size;
    if (canvas->composition && canvas->composition[0]) {
        float width =
            canvas_text(canvas, end, (TextStyle){.size = style.size, .colour = INK, .backed = true},
                        "%s", canvas->composition);
        canvas_box(canvas, (Box){end.x, end.y + half, width, 1.5f}, 0, INK);
        end.x += width;
    }
    canvas_box(canvas, (Box){end.x + 1, end.y - half, 2, 2 * half}, 1, style.colour);
}

void text_edit_draw_caret(Canvas *canvas, Box typed, TextStyle style, const char *text) {
    bool is_mirrored = canvas->facing.is_mirrored;
    bool runs_leftwards = script_runs_leftwards(text, canvas->language->is_right_to_left);
    // Text that runs against the layout ends where its box starts.
    bool runs_back = text[0] && runs_leftwards != is_mirrored;
    vec2s end = v2(runs_back ? typed.x - 4 : typed.x + typed.width, box_middle(typed).y);
    float scale = canvas->pixels_per_unit;
    float shown_x = canvas->facing.origin + (is_mirrored ? -end.x : end.x);
    SDL_SetTextInputRect(&(SDL_Rect){(int)(shown_x * scale),
                                     (int)((end.y - 0.6f * style.size) * scale), 1,
                                     (int)(1.2f * style.size * scale)});
    // A composition would hide that text, so it goes beyond it.
    if (canvas->composition && canvas->composition[0]) {
        end.x = typed.x + typed.width;
    }
    draw_caret(canvas, end, style);
}
