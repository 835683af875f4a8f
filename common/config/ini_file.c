#include "config/ini_file.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/files.h"
#include "system/lines.h"
#include "system/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WORD_CAPACITY = INI_SECTION_CAPACITY, MOST_TYPOS = 3 };

typedef struct {
    char text[WORD_CAPACITY];
} Word;

typedef struct {
    Setting *settings;
    int count;
    Lines lines;
    // This has the latest [section], and its line.
    Word section;
    int section_line;
    NamedSections named;
} Reading;

// Case does not matter, nor whether words are joined by a dash, an underscore or a blank.
static Word word_of(const char *typed) {
    Word word = {0};
    char seen[INI_LONGEST_LINE + 1];
    text_copy_as_seen(seen, sizeof seen, typed);
    typed = skip_blanks(seen);
    size_t size = strlen(typed);
    while (size > 0 && isblank((unsigned char)typed[size - 1])) {
        size--;
    }
    for (size_t i = 0; i < size && i < WORD_CAPACITY - 1; i++) {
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
            int changed = first[i - 1] == *second ? diagonal : diagonal + 1;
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
        if (distance < least) {
            nearest = known;
            least = distance;
        }
    }
    error_format(cause, "unknown %s '%s'", section ? "section" : "key", word->text);
    if (nearest) {
        error_format(cause, "%s; did you mean '%s'?", cause->text, nearest);
    }
}

static bool has_section(const Reading *reading, const Word *section) {
    for (int i = 0; i < reading->count; i++) {
        if (strcmp(reading->settings[i].section, section->text) == 0) {
            return true;
        }
    }
    return !section->text[0];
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
        if (named && !home) {
            home = setting->section;
        }
    }
    if (home) {
        error_format(cause, "'%s' belongs under [%s], not [%s]", name.text, home, section.text);
    } else {
        refuse_unknown(reading, &name, false, cause);
    }
    return NULL;
}

// A comment may have quotes of its own, so the value ends at the first that only a comment follows.
static char *closing_quote(const char *value) {
    char *close = strchr(value + 1, value[0]);
    while (close && !strchr("#;", close[1 + strspn(close + 1, " \t")])) {
        close = strchr(close + 1, value[0]);
    }
    return close;
}

static bool take_off_quotes(char *value, Error *cause) {
    char *close = closing_quote(value);
    if (!close) {
        return FAIL(cause, "has a value that starts with a quote and does not end with one");
    }
    *close = '\0';
    memmove(value, value + 1, (size_t)(close - value));
    return true;
}

static bool starts_comment(const char *value, size_t at) {
    return strchr("#;", value[at]) && (at == 0 || isblank((unsigned char)value[at - 1]));
}

// In "name = Server #1" or "password = #x", a guess would go unnoticed.
static bool take_off_comment(char *value, bool is_text, Error *cause) {
    size_t end = 0;
    size_t i = 0;
    for (; value[i] && !starts_comment(value, i); i++) {
        if (!isblank((unsigned char)value[i])) {
            end = i + 1;
        }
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

static bool assign(const Reading *reading, Setting *setting, char *value, Error *cause) {
    if (setting->line) {
        return FAIL(cause, "'%s' is already set on line %d", setting->name, setting->line);
    }
    // Text is kept as typed, since it may be a password.
    char seen[INI_LONGEST_LINE + 1];
    text_copy_as_seen(seen, sizeof seen, value);
    if (!setting->text) {
        value = skip_blanks(seen);
    }
    bool trimmed = value[0] == '"' || value[0] == '\''
                       ? take_off_quotes(value, cause)
                       : take_off_comment(value, setting->text != NULL, cause);
    setting->line = reading->lines.number;
    if (!trimmed || !setting_parse(setting, value, cause)) {
        return FAIL(cause, "'%s' %s", setting->name, cause->text);
    }
    return true;
}

static bool open_section(Reading *reading, char *header, Error *cause) {
    reading->section = word_of(header);
    reading->section_line = reading->lines.number;
    const char *kind = reading->named.kind;
    size_t size = kind ? strlen(kind) : 0;
    if (!kind || strncasecmp(header, kind, size) != 0 || !strchr(" \t", header[size])) {
        return true;
    }
    char *name = skip_blanks(header + size);
    if (name[0] == '"' && !take_off_quotes(name, cause)) {
        return FAIL(cause, "the name starts with a quote and does not end with one");
    }
    return reading->named.open(reading->named.context, name, reading->section.text, cause);
}

// This returns 0, or the line that is at fault.
static int take_line(Reading *reading, char *line, Error *cause) {
    int number = reading->lines.number;
    if (reading->lines.has_zero) {
        error_format(cause, "this is not UTF-8 text; save the file as UTF-8");
        return number;
    }
    if (strlen(line) > INI_LONGEST_LINE) {
        error_format(cause, "the line is over the limit of %d bytes", INI_LONGEST_LINE);
        return number;
    }
    line = skip_blanks(line);
    if (strchr("#;", line[0])) {
        return 0;
    }
    char *value = line_split(line, line[0] == '[' ? "]" : "=:");
    if (!value) {
        error_format(cause, "expected KEY = VALUE, a [section] or a # comment");
        return number;
    }
    if (line[0] == '[') {
        return open_section(reading, skip_blanks(line + 1), cause) ? 0 : number;
    }
    if (!has_section(reading, &reading->section)) {
        refuse_unknown(reading, &reading->section, true, cause);
        return reading->section_line;
    }
    Setting *setting = find(reading, reading->section, word_of(line), cause);
    if (!setting || !assign(reading, setting, value, cause)) {
        return number;
    }
    return 0;
}

bool ini_file_read(const char *path, Setting *settings, int count, Error *error) {
    return ini_file_read_with(path, settings, count, (NamedSections){0}, error);
}

static Lines lines_of(Bytes *text) {
    return (Lines){.rest = (char *)text->data, .end = (char *)text->data + text->size - 1};
}

static bool take_lines(Reading *reading, const char *path, Error *error) {
    bool good = true;
    for (char *line = lines_next(&reading->lines); line; line = lines_next(&reading->lines)) {
        Error cause;
        int at_fault = take_line(reading, line, &cause);
        if (good && at_fault) {
            good = FAIL(error, "%s:%d: %s", path, at_fault, cause.text);
        }
    }
    return good;
}

bool ini_file_read_with(const char *path, Setting *settings, int count, NamedSections named,
                        Error *error) {
    Bytes file = {0};
    bool good = file_read_text(path, INI_MOST_BYTES, &file, error);
    if (good) {
        Reading reading = {
            .settings = settings, .count = count, .lines = lines_of(&file), .named = named};
        good = take_lines(&reading, path, error);
    }
    bytes_free(&file);
    return good;
}

void ini_text_read(const char *text, Setting *settings, int count) {
    Bytes copy = {0};
    bytes_append(&copy, text, strlen(text) + 1);
    take_lines(&(Reading){.settings = settings, .count = count, .lines = lines_of(&copy)}, "",
               &(Error){0});
    bytes_free(&copy);
}

// A setting's `line` is set once the new text has it.
typedef struct {
    Reading reading;
    Bytes *out;
    const char *line_ending;
    // For each setting, this is where its section's last key ends in `out`, or 0.
    size_t *section_ends;
} Writing;

// This returns what follows a value that is sound: any blanks, and any comment.
static const char *after_value(const char *value) {
    if (value[0] == '"' || value[0] == '\'') {
        const char *close = closing_quote(value);
        return close ? close + 1 : "";
    }
    size_t end = 0;
    while (value[end] && !starts_comment(value, end)) {
        end++;
    }
    while (end > 0 && isblank((unsigned char)value[end - 1])) {
        end--;
    }
    return value + end;
}

typedef enum { LINE_STAYS, LINE_IS_WRONG, LINE_HAS_OLD_VALUE } LineState;

static LineState compare_value(const Reading *reading, const Setting *setting, const char *value) {
    char typed[INI_LONGEST_LINE + 1];
    snprintf(typed, sizeof typed, "%s", value);
    char text[INI_LONGEST_LINE + 1];
    bool flag = false;
    int number = 0;
    Setting found = *setting;
    found.text = setting->text ? text : NULL;
    found.flag = setting->flag ? &flag : NULL;
    found.number = setting->number ? &number : NULL;
    if (!assign(reading, &found, typed, &(Error){0})) {
        return LINE_IS_WRONG;
    }
    return setting_equals(&found, setting) ? LINE_STAYS : LINE_HAS_OLD_VALUE;
}

static void print_with_new_value(const Setting *setting, const char *value, Bytes *out) {
    setting_print(setting, out);
    const char *rest = after_value(value);
    if (rest[0] && !isblank((unsigned char)rest[0])) {
        bytes_print(out, " ");
    }
    bytes_append(out, rest, strlen(rest));
}

// `line` is a copy of `original` that can be cut up. This returns whether it is a header or a key.
static bool write_line(Writing *writing, char *line, const char *original, size_t size) {
    Reading *reading = &writing->reading;
    char *start = skip_blanks(line);
    if (strchr("#;", start[0])) {
        bytes_append(writing->out, original, size);
        return false;
    }
    const char *value = NULL;
    if (strlen(line) <= INI_LONGEST_LINE && !reading->lines.has_zero) {
        value = line_split(start, start[0] == '[' ? "]" : "=:");
    }
    Setting *setting = NULL;
    if (value && start[0] == '[') {
        reading->section = word_of(start + 1);
    } else if (value) {
        setting = find(reading, reading->section, word_of(start), &(Error){0});
    }
    LineState state = value ? LINE_STAYS : LINE_IS_WRONG;
    if (setting) {
        state = compare_value(reading, setting, value);
    }
    if (state == LINE_IS_WRONG) {
        bytes_print(writing->out, "# ");
    } else if (setting) {
        setting->line = reading->lines.number;
    }
    if (state == LINE_HAS_OLD_VALUE) {
        bytes_append(writing->out, original, (size_t)(value - line));
        print_with_new_value(setting, value, writing->out);
    } else {
        bytes_append(writing->out, original, size);
    }
    return true;
}

static void write_old_lines(Writing *writing, const char *old, size_t size) {
    Bytes copy = {0};
    bytes_append(&copy, old, size);
    bytes_put_fixed(&copy, 0, 1);
    Reading *reading = &writing->reading;
    reading->lines = lines_of(&copy);
    for (char *line = lines_next(&reading->lines); line; line = lines_next(&reading->lines)) {
        const char *start = old + (line - (char *)copy.data);
        const char *next = old + (reading->lines.rest - (char *)copy.data);
        const char *end = next;
        while (end > start && (end[-1] == '\r' || end[-1] == '\n')) {
            end--;
        }
        bool belongs_to_section = write_line(writing, line, start, (size_t)(end - start));
        if (end < next) {
            bytes_append(writing->out, end, (size_t)(next - end));
        } else {
            bytes_print(writing->out, "%s", writing->line_ending);
        }
        for (int i = 0; belongs_to_section && i < reading->count; i++) {
            if (strcmp(reading->settings[i].section, reading->section.text) == 0) {
                writing->section_ends[i] = writing->out->size;
            }
        }
    }
    bytes_free(&copy);
}

static void add_missing_setting(Writing *writing, int index) {
    const Setting *settings = writing->reading.settings;
    Bytes *out = writing->out;
    const char *ending = writing->line_ending;
    if (!writing->section_ends[index]) {
        bytes_print(out, "%s[%s]%s", out->size ? ending : "", settings[index].section, ending);
        writing->section_ends[index] = out->size;
    }
    size_t at = writing->section_ends[index];
    Bytes line = {0};
    bytes_print(&line, "%s = ", settings[index].name);
    setting_print(&settings[index], &line);
    bytes_print(&line, "%s", ending);
    size_t moved = out->size - at;
    bytes_append(out, line.data, line.size);
    memmove(out->data + at + line.size, out->data + at, moved);
    memcpy(out->data + at, line.data, line.size);
    for (int i = 0; i < writing->reading.count; i++) {
        if (strcmp(settings[i].section, settings[index].section) == 0) {
            writing->section_ends[i] = at + line.size;
        } else if (writing->section_ends[i] > at) {
            writing->section_ends[i] += line.size;
        }
    }
    bytes_free(&line);
}

void ini_text_write(const char *old, size_t size, Setting *settings, int count, Bytes *out) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    size_t mark = size >= 3 && memcmp(old, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    bytes_append(out, BYTE_ORDER_MARK, mark);
    Writing writing = {.reading = {.settings = settings, .count = count},
                       .out = out,
                       .line_ending = memchr(old, '\r', size) ? "\r\n" : "\n",
                       .section_ends = alloc_zeroed((size_t)count, sizeof(size_t))};
    write_old_lines(&writing, old + mark, size - mark);
    for (int i = 0; i < count; i++) {
        if (!settings[i].line) {
            add_missing_setting(&writing, i);
        }
    }
    free(writing.section_ends);
}

bool ini_file_write(const char *path, Setting *settings, int count, Error *error) {
    Bytes old = {0};
    if (file_size(path) >= 0 && !file_read(path, INI_MOST_BYTES, &old, error)) {
        bytes_free(&old);
        return FAIL(error, "%s, so it is left alone", error->text);
    }
    Bytes text = {0};
    ini_text_write(old.size ? (const char *)old.data : "", old.size, settings, count, &text);
    bool good = file_replace(path, text.data, text.size, error);
    bytes_free(&text);
    bytes_free(&old);
    return good;
}
