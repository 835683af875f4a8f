// Recent chat, and the line being typed.
#pragma once

#include "session/chat_log.h"
#include "ui/canvas.h"

// Starts as {0}.
typedef struct {
    ChatLog log;
    bool typing;
    // The key that opened it has text of its own, such as "t", which is not part of the line.
    bool skips_text;
    char draft[CHAT_CAPACITY];
} ChatBox;

typedef enum { CHAT_IGNORED, CHAT_USED, CHAT_SUBMITTED } ChatInput;

void chat_box_open(ChatBox *box);
// Call it after each frame's events.
void chat_box_update(ChatBox *box);
// Enter submits a line. While one is being typed, every key is the box's. After
// CHAT_SUBMITTED, `draft` is a line to send.
ChatInput chat_box_handle_event(ChatBox *box, const SDL_Event *event);
// Returns whether any line is recent enough to show during play.
bool chat_box_has_news(const ChatBox *box, Nanos now);
void chat_box_draw(const ChatBox *box, Canvas *canvas, Box place, Nanos now);
// The latest lines that fit, however old.
void chat_box_draw_log(const ChatBox *box, Canvas *canvas, Box place);
