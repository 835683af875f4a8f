#include "ui/chat_box.h"

#include "ui/text_edit.h"

#define SHOWN_TIME (12 * SECOND)
enum { FEWEST_ROWS = 3, MOST_ROWS = 9 };
static const float WIDTH = 330;
static const float ROW_HEIGHT = 20;
static const vec4s NOTE_INK = {{1, 0.87f, 0.55f, 1}};

void chat_box_open(ChatBox *box) {
    box->typing = box->skips_text = true;
    box->draft[0] = '\0';
}

void chat_box_update(ChatBox *box) {
    box->skips_text = false;
}

ChatInput chat_box_handle_event(ChatBox *box, const SDL_Event *event, Nanos now) {
    if (!box->typing) {
        return CHAT_IGNORED;
    }
    // A key's text comes straight after its press.
    bool skips = box->skips_text && event->type == SDL_TEXTINPUT;
    box->skips_text = false;
    if (skips || text_edit_apply(box->draft, sizeof box->draft, event)) {
        return CHAT_USED;
    }
    SDL_Scancode key = event->key.keysym.scancode;
    // The arrows type nothing, so they can go on steering.
    if (event->type != SDL_KEYDOWN || (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP)) {
        return CHAT_IGNORED;
    }
    bool submits =
        (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) && !event->key.repeat;
    box->typing = !submits && key != SDL_SCANCODE_ESCAPE;
    return submits && box->draft[0] && !chat_log_command(&box->log, box->draft, now)
               ? CHAT_SUBMITTED
               : CHAT_USED;
}

// Draws upwards from `bottom`, and returns how many rows it took.
static int draw_entry(Canvas *canvas, float bottom, vec4s colour, const char *text, bool is_draft) {
    TextStyle style = {14, colour, .most_width = WIDTH};
    Paragraph paragraph = canvas_wrap(canvas, style, text);
    float height = ROW_HEIGHT * (float)paragraph.count;
    canvas_box(canvas, (Box){16, bottom - height, paragraph.width + 16, height}, 6,
               faded(PANEL, colour.w));
    canvas_paragraph(canvas, v2(24, bottom - height + ROW_HEIGHT / 2), style, ROW_HEIGHT,
                     &paragraph);
    if (is_draft) {
        float width = canvas_text_width(canvas, style, paragraph.rows[paragraph.count - 1]);
        text_edit_draw_caret(canvas, v2(24 + width, bottom - ROW_HEIGHT / 2), style);
    }
    return paragraph.count;
}

void chat_box_draw(const ChatBox *box, Canvas *canvas, Nanos now) {
    char text[NAME_CAPACITY + CHAT_CAPACITY + 8];
    float bottom = canvas->height - 116;
    int rows = 0;
    if (box->typing) {
        snprintf(text, sizeof text, "Say: %s", box->draft);
        bottom -= ROW_HEIGHT * (float)draw_entry(canvas, bottom, INK, text, true) + 6;
    }
    for (int i = box->log.count - 1;
         i >= 0 && rows < (canvas_is_small(canvas) ? FEWEST_ROWS : MOST_ROWS); i--) {
        const Chat *chat = &box->log.lines[i].chat;
        Nanos left = box->typing ? SECOND : box->log.lines[i].heard + SHOWN_TIME - now;
        if (left <= 0) {
            return;
        }
        snprintf(text, sizeof text, "%s%s%s", chat->name, chat->name[0] ? ": " : "", chat->text);
        int taken = draw_entry(
            canvas, bottom, faded(chat->speaker ? INK : NOTE_INK, fminf((float)left / SECOND, 1)),
            text, false);
        rows += taken;
        bottom -= ROW_HEIGHT * (float)taken + 2;
    }
}
