#include "protocol/notice.h"

#include "protocol/player_codec.h"
#include "rules/mode.h"
#include "system/translate.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum { CODE_NAME_CAPACITY = 64 };

typedef struct {
    const char *name;
    DisconnectReason reason;
    const char *words;
    const char *plural;
    const char *with_reason;
} NoticeRow;

#define NOTICE_ROW(code, why, ...)                                                                 \
    {.name = #code, .reason = DISCONNECT_##why, .words = __VA_ARGS__},
static const NoticeRow NOTICES[] = {EACH_NOTICE(NOTICE_ROW)};

static void copy_argument(char *out, size_t capacity, const char *text) {
    text_copy_printable(out, capacity, text ? text : "");
}

Notice notice_of(NoticeParts parts) {
    Notice notice = {.code = parts.code, .number = parts.number, .total = parts.total};
    copy_argument(notice.name, sizeof notice.name, parts.name);
    copy_argument(notice.subject, sizeof notice.subject, parts.subject);
    copy_argument(notice.text, sizeof notice.text, parts.text);
    return notice;
}

DisconnectReason notice_reason(NoticeCode code) {
    return NOTICES[code].reason;
}

static Text time_text(int64_t unix_time) {
    Text text = {0};
    struct tm utc;
    if (gmtime_r(&(time_t){(time_t)unix_time}, &utc)) {
        strftime(text.text, sizeof text.text, "%Y-%m-%d %H:%M UTC", &utc);
    }
    return text;
}

static Text argument_text(const Notice *notice, const char *placeholder, bool in_english) {
    if (strcmp(placeholder, "name") == 0) {
        return text_of("%s", notice->name);
    }
    if (strcmp(placeholder, "subject") == 0) {
        return text_of("%s", notice->subject);
    }
    if (strcmp(placeholder, "text") == 0) {
        return text_of("%s", notice->text);
    }
    if (strcmp(placeholder, "map") == 0) {
        return text_of("%s", in_english ? notice->subject : translated_map_text(notice->subject));
    }

    if (strcmp(placeholder, "time") == 0) {
        return time_text(notice->number);
    }
    if (strcmp(placeholder, "mode") == 0 && notice->number < MODE_COUNT) {
        const char *title = MODE_RULES[notice->number]->title;
        return text_of("%s", in_english ? untranslated(title) : translated(title));
    }
    return text_of("%" PRId64, strcmp(placeholder, "total") == 0 ? notice->total : notice->number);
}

static const char *pattern_of_notice(const Notice *notice, bool in_english) {
    const NoticeRow *row = &NOTICES[notice->code];
    if (row->plural && in_english) {
        return notice->number == 1 ? row->words : row->plural;
    }
    if (row->plural) {
        return ngettext(row->words, row->plural, (unsigned long)notice->number);
    }
    const char *words = row->with_reason && notice->text[0] ? row->with_reason : row->words;
    return in_english ? words : translated(words);
}

static Text filled_in(const Notice *notice, bool in_english) {
    Text words = {0};
    const char *rest = pattern_of_notice(notice, in_english);
    // A faulty translation may leave a brace open.
    for (const char *open = strchr(rest, '{'); open && strchr(open, '}');
         open = strchr(rest, '{')) {
        int length = (int)strcspn(open + 1, "}");
        Text placeholder = text_of("%.*s", length, open + 1);
        text_append(&words, "%.*s%s", (int)(open - rest), rest,
                    argument_text(notice, placeholder.text, in_english).text);
        rest = open + length + 2;
    }
    text_append(&words, "%s", rest);
    return words;
}

Text notice_words(const Notice *notice) {
    return filled_in(notice, false);
}

Text notice_in_english(const Notice *notice) {
    return filled_in(notice, true);
}

void notice_encode(const Notice *notice, Bytes *out) {
    bytes_put_string(out, NOTICES[notice->code].name);
    bytes_put_string(out, notice->name);
    bytes_put_string(out, notice->subject);
    bytes_put_string(out, notice->text);
    bytes_put_varint(out, notice->number);
    bytes_put_varint(out, notice->total);
}

void notice_decode(Reader *reader, Notice *notice) {
    char code[CODE_NAME_CAPACITY];
    reader_string(reader, code, sizeof code);
    notice->code = NOTICE_UNKNOWN;
    for (int i = 0; i < NOTICE_COUNT; i++) {
        if (strcmp(code, NOTICES[i].name) == 0) {
            notice->code = (NoticeCode)i;
        }
    }
    printable_decode(reader, notice->name, sizeof notice->name);
    printable_decode(reader, notice->subject, sizeof notice->subject);
    printable_decode(reader, notice->text, sizeof notice->text);
    notice->number = reader_varint(reader, INT64_MAX);
    notice->total = reader_varint(reader, INT64_MAX);
}
