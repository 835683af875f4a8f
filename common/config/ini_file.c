#include "config/ini_file.h"

#include "base/numbers.h"
#include "system/files.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum { WORD_CAPACITY = 64, MOST_TYPOS = 3 };

typedef struct {
    Setting *settings;
    int count;
    Reader text;
    int line;
    // The line of the latest [section].
    int section_line;
    // The line of the first fault, or 0.
    int fault_line;
    Error fault;
} Reading;

typedef struct {
    char text[WORD_CAPACITY];
} Word;

// Case does not matter, nor whether words are joined by a dash, an underscore or a blank.
static Word word_of(const char *typed) {
    Word word = {0};
    typed += strspn(typed, " \t");
    for (int i = 0; typed[i + strspn(typed + i, " \t")] && i < WORD_CAPACITY - 1; i++) {
        word.text[i] = (char)(strchr("_ ", typed[i]) ? '-' : tolower((unsigned char)typed[i]));
    }
    return word;
}

static int edit_distance(const char *first, const char *second) {
    int row[WORD_CAPACITY];
    int size = (int)strlen(first);
    for (int i = 0; i < WORD_CAPACITY; i++) {
        row[i] = i;
    }
    for (; *second; second++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= size; i++) {
            int changed = diagonal + (first[i - 1] != *second);
            diagonal = row[i];
            row[i] = min_int(changed, min_int(row[i], row[i - 1]) + 1);
        }
    }
    return row[size];
}

static void refuse_unknown(const Reading *reading, const Word *word, bool section, Error *cause) {
    const char *nearest = NULL;
    int least = min_int(MOST_TYPOS, (int)strlen(word->text) / 2) + 1;
    for (int i = 0; i < reading->count; i++) {
        const char *known = section ? reading->settings[i].section : reading->settings[i].name;
        int distance = edit_distance(word->text, known);
        nearest = distance < least ? known : nearest;
        least = min_int(distance, least);
    }
    error_format(cause, "unknown %s '%s'", section ? "section" : "key", word->text);
    if (nearest) {
        error_format(cause, "%s; did you mean '%s'?", cause->text, nearest);
    }
}

static bool has_section(const Reading *reading, const Word *section) {
    bool found = !section->text[0];
    for (int i = 0; i < reading->count; i++) {
        found |= strcmp(reading->settings[i].section, section->text) == 0;
    }
    return found;
}

// Before any section, every key is known.
static Setting *find(const Reading *reading, Word section, Word name, Error *cause) {
    const char *home = NULL;
    for (Setting *setting = reading->settings; setting < reading->settings + reading->count;
         setting++) {
        bool here = !section.text[0] || strcmp(setting->section, section.text) == 0;
        bool named = strcmp(setting->name, name.text) == 0;
        if (here && named) {
            return setting;
        }
        home = named ? setting->section : home;
    }
    if (home) {
        error_format(cause, "'%s' belongs under [%s], not [%s]", name.text, home, section.text);
    } else {
        refuse_unknown(reading, &name, false, cause);
    }
    return NULL;
}

// A comment may have quotes of its own, so the value ends at the first that only a comment follows.
static bool take_off_quotes(char *value, Error *cause) {
    char *close = strchr(value + 1, value[0]);
    while (close && !strchr("#;", close[1 + strspn(close + 1, " \t")])) {
        close = strchr(close + 1, value[0]);
    }
    if (!close) {
        return FAIL(cause, "has a value that starts with a quote and does not end with one");
    }
    *close = '\0';
    memmove(value, value + 1, (size_t)(close - value));
    return true;
}

// In "name = Server #1" or "password = #x", a guess would go unnoticed.
static bool take_off_comment(char *value, bool is_text, Error *cause) {
    size_t end = 0;
    size_t i = 0;
    for (;
         value[i] && !(strchr("#;", value[i]) && (i == 0 || isblank((unsigned char)value[i - 1])));
         i++) {
        end = isblank((unsigned char)value[i]) ? end : i + 1;
    }
    if (is_text && value[i] && !strchr(" \t", value[i + 1])) {
        return FAIL(cause,
                    "has a %c that may start a comment; put a blank after it if it does, or else "
                    "quotes round the value",
                    value[i]);
    }
    value[end] = '\0';
    return true;
}

static bool assign(const Reading *reading, Setting *setting, const char *raw, Error *cause) {
    char value[INI_LONGEST_LINE + 1];
    snprintf(value, sizeof value, "%s", raw);
    if (setting->line) {
        return FAIL(cause, "'%s' is already set on line %d", setting->name, setting->line);
    }
    bool trimmed = value[0] == '"' || value[0] == '\''
                       ? take_off_quotes(value, cause)
                       : take_off_comment(value, setting->text != NULL, cause);
    setting->line = reading->line;
    return (trimmed && setting_parse(setting, value, cause)) ||
           FAIL(cause, "'%s' %s", setting->name, cause->text);
}

static void note_fault(Reading *reading, int line, const Error *cause) {
    if (!reading->fault_line || line < reading->fault_line) {
        reading->fault_line = line;
        reading->fault = *cause;
    }
}

static int take_value(void *context, const char *section, const char *name, const char *value) {
    Reading *reading = context;
    Error cause;
    Word heading = word_of(section);
    if (!has_section(reading, &heading)) {
        refuse_unknown(reading, &heading, true, &cause);
        note_fault(reading, reading->section_line, &cause);
        return 1;
    }
    Setting *setting = find(reading, heading, word_of(name), &cause);
    if (!setting || !assign(reading, setting, value, &cause)) {
        note_fault(reading, reading->line, &cause);
    }
    return 1;
}

// With its end, which is LF, CRLF or CR.
static size_t line_size(const Reader *text) {
    size_t size = 0;
    while (size < text->left && text->data[size] != '\n' && text->data[size] != '\r') {
        size++;
    }
    size += size < text->left && text->data[size] == '\r';
    return size + (size < text->left && text->data[size] == '\n');
}

// inih would take the rest of a long line for another line.
static char *next_line(char *out, int capacity, void *context) {
    Reading *reading = context;
    if (reading->text.left == 0) {
        return NULL;
    }
    size_t size = line_size(&reading->text);
    const char *line = (const char *)reader_take(&reading->text, size);
    reading->line++;
    Error cause = {"this is not UTF-8 text; save the file as UTF-8"};
    if (size > INI_LONGEST_LINE) {
        error_format(&cause, "the line is over the limit of %d bytes", INI_LONGEST_LINE);
    }
    bool good = size <= INI_LONGEST_LINE && !memchr(line, 0, size);
    if (!good) {
        note_fault(reading, reading->line, &cause);
    }
    snprintf(out, (size_t)capacity, "%.*s", good ? (int)size : 0, line);
    reading->section_line = out[strspn(out, " \t")] == '[' ? reading->line : reading->section_line;
    return out;
}

bool ini_file_read(const char *path, Setting *settings, int count, Error *error) {
    Bytes file = {0};
    bool good = file_read_text(path, INI_MOST_BYTES, &file, error);
    Reading reading = {settings, count, reader_of(file.data, good ? file.size - 1 : 0)};
    ini_allow_multiline = false;
    ini_allow_inline_comments = false;
    ini_max_line = INI_LONGEST_LINE + 3;
    int bad_line = ini_parse_stream(next_line, &reading, take_value, &reading);
    if (bad_line > 0) {
        note_fault(&reading, bad_line,
                   &(Error){"expected KEY = VALUE, a [section] or a # comment"});
    }
    bytes_free(&file);
    return good && (!reading.fault_line ||
                    FAIL(error, "%s:%d: %s", path, reading.fault_line, reading.fault.text));
}

bool ini_file_write(const char *path, const Setting *settings, int count, Error *error) {
    Bytes text = {0};
    for (int i = 0; i < count; i++) {
        if (i == 0 || strcmp(settings[i].section, settings[i - 1].section) != 0) {
            bytes_print(&text, "%s[%s]\n", i ? "\n" : "", settings[i].section);
        }
        bytes_print(&text, "%s = ", settings[i].name);
        setting_print(&settings[i], &text);
        bytes_print(&text, "\n");
    }
    bool good = file_replace(path, text.data, text.size, error);
    bytes_free(&text);
    return good;
}
