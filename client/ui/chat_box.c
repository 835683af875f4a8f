#include "ui/chat_box.h"

#include "base/numbers.h"
#include "system/translate.h"
#include "ui/text_edit.h"

#define SHOWN_TIME (12 * SECOND)
static const float PADDING = 7;
static const float GAP = 2;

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

static Text text_of_line(const ChatLine *line) {
    const Chat *chat = &line->chat;
    return chat->name[0] ? text_of("%s: %s", chat->name, chat->text) : text_of("%s", chat->text);
}

static TextStyle style_of(bool is_spoken) {
    return (TextStyle){.size = 14, .colour = is_spoken ? INK : GOLD};
}

static float entry_height(Canvas *canvas, float width, const char *text) {
    return canvas_wrapped_height(canvas, width - 2 * PADDING - 1, style_of(true), text) + GAP;
}

static void draw_line(Canvas *canvas, Box *place, const ChatLine *line) {
    Text text = text_of_line(line);
    TextStyle style = style_of(line->chat.speaker);
    Box row = cut_top(place, entry_height(canvas, place->width, text.text), GAP);
    Box card = cut_left(&row, canvas_text_width(canvas, style, text.text) + 2 * PADDING + 1, 0);
    if (card.height >= style.size) {
        canvas_card(canvas, card);
        Box inside = box_inset(card, PADDING, GAP / 2);
        canvas_wrapped(canvas, &inside, style, 0, text.text);
    }
}

// Draws the latest lines that fit, and that were heard after `since`. The newest is always there,
// even if its end has to be left out.
static void draw_log(const ChatLog *log, Canvas *canvas, Box *place, Nanos since) {
    int first = log->count;
    float height = 0;
    while (first > 0 && log->lines[first - 1].heard >= since) {
        height +=
            entry_height(canvas, place->width, text_of_line(&log->lines[first - 1]).text) + GAP;
        if (height > place->height + GAP && first < log->count) {
            break;
        }
        first--;
    }
    for (int i = first; i < log->count; i++) {
        draw_line(canvas, place, &log->lines[i]);
    }
}

// The caret is at the end, so a draft that is too long loses its first rows.
static void draw_draft(const ChatBox *box, Canvas *canvas, Box *place) {
    TextStyle style = style_of(true);
    style.most_width = place->width - 2 * PADDING - 4;
    // Translators: %s is the line of chat that is being typed.
    Paragraph draft = canvas_wrap(canvas, style, text_of(_("Say: %s"), box->draft).text);
    int rows = clamp_int((int)((place->height - PADDING) / line_height(style)), 1, draft.count);
    Box field = cut_top(place, (float)rows * line_height(style) + PADDING, 2 * GAP);
    canvas_edged_box(canvas, field, 4, PANEL, 2, ACCENT);
    field = box_inset(field, PADDING, PADDING / 2);
    for (int i = draft.count - rows; i < draft.count; i++) {
        Box row = cut_top(&field, line_height(style), 0);
        float width = canvas_label(canvas, row, style, "%s", draft.rows[i]);
        if (i == draft.count - 1) {
            text_edit_draw_caret(canvas, cut_left(&row, width, 0), style, draft.rows[i]);
        }
    }
    canvas->edited = box->draft;
    canvas->edited_is_secret = false;
}

bool chat_box_has_news(const ChatBox *box, Nanos now) {
    return box->log.count > 0 && box->log.lines[box->log.count - 1].heard >= now - SHOWN_TIME;
}

void chat_box_draw_log(const ChatBox *box, Canvas *canvas, Box place) {
    draw_log(&box->log, canvas, &place, INT64_MIN);
}

void chat_box_draw(const ChatBox *box, Canvas *canvas, Box place, Nanos now) {
    if (box->typing) {
        draw_draft(box, canvas, &place);
    }
    draw_log(&box->log, canvas, &place, box->typing ? INT64_MIN : now - SHOWN_TIME);
}
