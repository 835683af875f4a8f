#include "config/setting.h"

#include "system/text.h"
#include "system/words.h"

#include <string.h>

static bool parse_flag(const Setting *setting, const char *value, Error *error) {
    static const char *const WORDS[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int index = words_find(WORDS, value);
    if (index < 0) {
        return FAIL(error, "takes yes or no, not '%.100s'", value);
    }
    *setting->flag = index % 2;
    return true;
}

static bool parse_choice(const Setting *setting, const char *value, Error *error) {
    int index = words_find(setting->choices, value);
    if (index < 0) {
        return FAIL(error, "takes one of %s, not '%.100s'", words_join(setting->choices).text,
                    value);
    }
    *setting->number = index;
    return true;
}

bool setting_parse(const Setting *setting, const char *value, Error *error) {
    if (setting->flag) {
        return parse_flag(setting, value, error);
    }
    if (setting->choices) {
        return parse_choice(setting, value, error);
    }
    if (setting->number) {
        if (!text_to_int(value, setting->low, setting->high, setting->number)) {
            return FAIL(error, "takes a whole number from %d to %d, not '%.100s'", setting->low,
                        setting->high, value);
        }
        return true;
    }
    if (strlen(value) >= setting->capacity || !text_is_printable(value)) {
        return FAIL(error, "takes printable UTF-8 text of at most %zu bytes",
                    setting->capacity - 1);
    }
    memcpy(setting->text, value, strlen(value) + 1);
    return true;
}

void setting_print(const Setting *setting, Bytes *out) {
    if (setting->flag) {
        bytes_print(out, "%s", *setting->flag ? "yes" : "no");
    } else if (setting->choices) {
        bytes_print(out, "%s", setting->choices[*setting->number]);
    } else if (setting->number) {
        bytes_print(out, "%d", *setting->number);
    } else {
        char quote = strchr(setting->text, '"') ? '\'' : '"';
        bytes_print(out, "%c%s%c", quote, setting->text, quote);
    }
}

void setting_copy(const Setting *from, const Setting *to) {
    if (from->text) {
        memcpy(to->text, from->text, strlen(from->text) + 1);
    } else if (from->flag) {
        *to->flag = *from->flag;
    } else {
        *to->number = *from->number;
    }
}

bool setting_equals(const Setting *first, const Setting *second) {
    if (first->text) {
        return strcmp(first->text, second->text) == 0;
    }
    return first->flag ? *first->flag == *second->flag : *first->number == *second->number;
}
