#include "session/chat_log.h"

#include "session/command_syntax.h"
#include "system/name.h"
#include "system/text.h"
#include "system/translate.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool chat_log_is_hidden(const ChatLog *log, uint64_t speaker) {
    for (int i = 0; i < log->muted_count; i++) {
        if (log->muted[i].speaker == speaker) {
            return true;
        }
    }
    return false;
}

static bool is_muted(const ChatLog *log, uint64_t speaker) {
    return speaker != 0 && (log->all_muted || chat_log_is_hidden(log, speaker));
}

void chat_log_hear(ChatLog *log, const Chat *chat, Nanos now) {
    if (is_muted(log, chat->speaker)) {
        return;
    }
    if (log->count == CHAT_LINES_KEPT) {
        log->count--;
        memmove(log->lines, log->lines + 1, (size_t)log->count * sizeof(ChatLine));
    }
    log->lines[log->count++] = (ChatLine){.chat = *chat, .heard = now};
}

// A translation can outgrow a line of chat, and then goes on in the next.
static void add_note(ChatLog *log, const char *printable, Nanos now) {
    do {
        Chat note = {0};
        text_copy_printable(note.text, sizeof note.text, printable);
        size_t size = strlen(note.text);
        char *blank = printable[size] ? strrchr(note.text, ' ') : NULL;
        if (blank) {
            *blank = '\0';
            size = (size_t)(blank - note.text) + 1;
        }
        chat_log_hear(log, &note, now);
        printable += size;
    } while (printable[0]);
}

void chat_log_note(ChatLog *log, Nanos now, const char *format, ...) {
    char text[2 * TEXT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Text printable;
    text_copy_printable(printable.text, sizeof printable.text, text);
    add_note(log, printable.text, now);
}

static bool is_named(const Chat *chat, const char *typed) {
    return chat->speaker != 0 && names_match(chat->name, typed);
}

static void drop_muted_lines(ChatLog *log) {
    int kept = 0;
    for (int i = 0; i < log->count; i++) {
        if (!is_muted(log, log->lines[i].chat.speaker)) {
            log->lines[kept++] = log->lines[i];
        }
    }
    log->count = kept;
}

void chat_log_set_hidden(ChatLog *log, uint64_t speaker, const char *name, bool hidden, Nanos now) {
    // The name may be in a line that is about to be dropped.
    Chat player = {.speaker = speaker};
    text_copy_printable(player.name, sizeof player.name, name);
    for (int i = log->muted_count - 1; i >= 0; i--) {
        if (log->muted[i].speaker == speaker) {
            log->muted[i] = log->muted[--log->muted_count];
        }
    }
    if (!hidden) {
        chat_log_note(log, now, _("%s is no longer muted."), player.name);
    } else if (log->muted_count == MOST_MUTED) {
        chat_log_note(log, now,
                      ngettext("At most %d player can be muted. /mute mutes everyone.",
                               "At most %d players can be muted. /mute mutes everyone.",
                               MOST_MUTED),
                      MOST_MUTED);
    } else {
        log->muted[log->muted_count++] = player;
        drop_muted_lines(log);
        // Translators: %s is a player, whose chat is now hidden.
        chat_log_note(log, now, _("%s is muted."), player.name);
    }
}

void chat_log_hide(ChatLog *log, const char *name, Nanos now) {
    int line = log->count - 1;
    while (line >= 0 && !is_named(&log->lines[line].chat, name)) {
        line--;
    }
    if (!name[0]) {
        log->all_muted = true;
        chat_log_note(log, now, _("Everyone is muted. /unmute undoes it."));
    } else if (line < 0) {
        chat_log_note(log, now, _("Nobody called %s has spoken lately."), name);
    } else {
        const Chat *chat = &log->lines[line].chat;
        chat_log_set_hidden(log, chat->speaker, chat->name, true, now);
    }
    drop_muted_lines(log);
}

void chat_log_show(ChatLog *log, const char *name, Nanos now) {
    int before = log->muted_count;
    for (int i = before - 1; i >= 0; i--) {
        if (!name[0] || is_named(&log->muted[i], name)) {
            log->muted[i] = log->muted[--log->muted_count];
        }
    }
    if (!name[0]) {
        log->all_muted = false;
        chat_log_note(log, now, _("Nobody is muted."));
    } else if (log->muted_count < before) {
        chat_log_note(log, now, _("%s is no longer muted."), name);
    } else {
        chat_log_note(log, now, _("%s was not muted."), name);
    }
}

// A long list takes several lines.
static void list_commands(ChatLog *log, CommandSet allowed, Nanos now) {
    Text line = {0};
    for (int kind = 0; kind < COMMAND_COUNT; kind++) {
        Text usage = command_syntax_usage((CommandKind)kind);
        if (!usage.text[0] || !command_set_has(allowed, (CommandKind)kind)) {
            continue;
        }
        if (strlen(line.text) + strlen(", ") + strlen(usage.text) >= CHAT_CAPACITY) {
            chat_log_note(log, now, "%s", line.text);
            line = (Text){0};
        }
        text_append(&line, "%s%s", line.text[0] ? ", " : "", usage.text);
    }
    chat_log_note(log, now, "%s", line.text);
}

void chat_log_hear_notice(ChatLog *log, const Notice *notice, Nanos now) {
    if (notice->code == NOTICE_ALLOWED_COMMANDS) {
        list_commands(log, (CommandSet)notice->number, now);
    } else {
        chat_log_note(log, now, "%s", notice_words(notice).text);
    }
}
