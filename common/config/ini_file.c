#include "config/ini_file.h"

#include "base/numbers.h"
#include "system/files.h"
#include "system/lines.h"
#include "system/text.h"

#include <ctype.h>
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

bool ini_file_read_with(const char *path, Setting *settings, int count, NamedSections named,
                        Error *error) {
    Bytes file = {0};
    if (!file_read_text(path, INI_MOST_BYTES, &file, error)) {
        bytes_free(&file);
        return false;
    }
    Reading reading = {
        .settings = settings,
        .count = count,
        .lines = {.rest = (char *)file.data, .end = (char *)file.data + file.size - 1},
        .named = named};
    bool good = true;
    for (char *line = lines_next(&reading.lines); line; line = lines_next(&reading.lines)) {
        Error cause;
        int at_fault = take_line(&reading, line, &cause);
        if (good && at_fault) {
            good = FAIL(error, "%s:%d: %s", path, at_fault, cause.text);
        }
    }
    bytes_free(&file);
    return good;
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
