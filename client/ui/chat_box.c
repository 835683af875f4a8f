#include "ui/chat_box.h"

#include "ui/hud.h"
#include "ui/text_edit.h"

#define SHOWN_TIME (12 * SECOND)
enum { FEWEST_ROWS = 5, MOST_ROWS = 9 };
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

ChatInput chat_box_handle_event(ChatBox *box, const SDL_Event *event) {
    if (!box->typing) {
        return CHAT_IGNORED;
    }
    if (event->type == SDL_FINGERDOWN) {
        box->typing = false;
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
    return submits && box->draft[0] ? CHAT_SUBMITTED : CHAT_USED;
}

// Draws at the foot of the box, and returns the height that it took: 0 if it does not fit.
static float draw_entry(Canvas *canvas, Box place, vec4s colour, const char *text, bool is_draft) {
    TextStyle style = {.size = 14, .colour = colour, .most_width = place.width - 16};
    Paragraph paragraph = canvas_wrap(canvas, style, text);
    float height = ROW_HEIGHT * (float)paragraph.count;
    float bottom = place.y + place.height;
    if (height > place.height) {
        return 0;
    }
    canvas_box(canvas, (Box){place.x, bottom - height, paragraph.width + 16, height}, 6,
               faded(PANEL, colour.w));
    canvas_paragraph(canvas, v2(place.x + 8, bottom - height + ROW_HEIGHT / 2), style, ROW_HEIGHT,
                     &paragraph);
    if (is_draft) {
        float width = canvas_text_width(canvas, style, paragraph.rows[paragraph.count - 1]);
        text_edit_draw_caret(canvas, v2(place.x + 8 + width, bottom - ROW_HEIGHT / 2), style);
    }
    return height;
}

// The lines go upwards from the foot of the box. A `now` of 0 shows lines of any age.
static void draw_log(const ChatLog *log, Canvas *canvas, Box place, Nanos now) {
    for (int i = log->count - 1; i >= 0; i--) {
        const Chat *chat = &log->lines[i].chat;
        Nanos left = now ? log->lines[i].heard + SHOWN_TIME - now : SECOND;
        if (left <= 0) {
            return;
        }
        Text line = text_of("%s%s%s", chat->name, chat->name[0] ? ": " : "", chat->text);
        vec4s colour = faded(chat->speaker ? INK : NOTE_INK, fminf((float)left / SECOND, 1));
        float height = draw_entry(canvas, place, colour, line.text, false);
        if (height == 0) {
            return;
        }
        place.height -= height + 2;
    }
}

void chat_box_draw_log(const ChatBox *box, Canvas *canvas, Box place) {
    draw_log(&box->log, canvas, place, 0);
}

void chat_box_draw(const ChatBox *box, Canvas *canvas, Nanos now) {
    Box place = {16, 0, WIDTH + 16,
                 (ROW_HEIGHT + 2) * (canvas_is_small(canvas) ? FEWEST_ROWS : MOST_ROWS)};
    place.y = hud_left_bottom(canvas) - 50 - place.height;
    if (box->typing) {
        canvas->edited = box->draft;
        canvas->edited_is_secret = false;
        place.y -= draw_entry(canvas, (Box){place.x, 0, place.width, place.y + place.height}, INK,
                              text_of("Say: %s", box->draft).text, true) +
                   6;
    }
    if (place.y < 0) {
        place.height += place.y;
        place.y = 0;
    }
    draw_log(&box->log, canvas, place, box->typing ? 0 : now);
}
