// This keeps what has been said lately, and whom the player does not want to hear.
#pragma once

#include "protocol/messages.h"

enum { CHAT_LINES_KEPT = 32, MOST_MUTED = 256 };

typedef struct {
    Chat chat;
    Nanos heard;
} ChatLine;

// It starts as {0}.
typedef struct {
    // The oldest comes first.
    ChatLine lines[CHAT_LINES_KEPT];
    int count;
    bool all_muted;
    // Mutes go with the speaker's key, so a new name does not lift one.
    Chat muted[MOST_MUTED];
    int muted_count;
} ChatLog;

void chat_log_hear(ChatLog *log, const Chat *chat, Nanos now);
// This adds a line from the game itself.
void chat_log_note(ChatLog *log, Nanos now, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void chat_log_hear_notice(ChatLog *log, const Notice *notice, Nanos now);
// These two go by a Chat's `speaker`, so they work on someone who has not spoken.
bool chat_log_is_hidden(const ChatLog *log, uint64_t speaker);
void chat_log_set_hidden(ChatLog *log, uint64_t speaker, const char *name, bool hidden, Nanos now);
// These hide or show one player's chat, or everyone's if the name is empty.
void chat_log_hide(ChatLog *log, const char *name, Nanos now);
void chat_log_show(ChatLog *log, const char *name, Nanos now);
