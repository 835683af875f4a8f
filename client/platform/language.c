#include "platform/language.h"

#include "base/alloc.h"
#include "platform/shell.h"
#include "system/translate.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Language LANGUAGES[LANGUAGE_COUNT] = {{"en", "English"},
                                            {"de", "Deutsch"},
                                            {"es", "Español"},
                                            {"fr", "Français"},
                                            {"pt_BR", "Português"},
                                            {"ru", "Русский"},
                                            {"ar", "العربية", .is_right_to_left = true},
                                            {"ja", "日本語"},
                                            {"zh_CN", "简体中文"}};

// gettext looks for a catalogue under the name of a locale. The game has every catalogue under this
// one name, each as a domain of its own, so a language needs no locale to be installed for it.
#define CATALOGUES_LOCALE "snakefold"

const Language *language_find(const char *name) {
    size_t size = strcspn(name, "_-.@:");
    for (const Language *language = LANGUAGES; language < LANGUAGES + LANGUAGE_COUNT; language++) {
        if (size == strcspn(language->code, "_") && strncasecmp(name, language->code, size) == 0) {
            return language;
        }
    }
    return NULL;
}

// This is the order in which gettext itself reads them.
static const char *wishes_in_environment(void) {
    static const char *const NAMES[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        const char *value = getenv(NAMES[i]);
        if (value && value[0]) {
            return value;
        }
    }
    return "";
}

static const Language *language_of_system(void) {
    for (const char *wish = wishes_in_environment(); wish; wish = strchr(wish, ':')) {
        wish += strspn(wish, ":");
        const Language *language = language_find(wish);
        if (language) {
            return language;
        }
    }
    return &LANGUAGES[0];
}

const Language *language_start(void) {
    const Language *language = language_of_system();
    if (IN_BROWSER) {
        setlocale(LC_MESSAGES, CATALOGUES_LOCALE);
        return language;
    }
    // The C library heeds LANGUAGE in any locale but plain C.
    setenv("LANGUAGE", CATALOGUES_LOCALE, true);
    const char *locale = setlocale(LC_MESSAGES, "");
    if (!locale || strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0) {
        setlocale(LC_MESSAGES, "C.UTF-8");
    }
    return language;
}

void language_use(const char *code) {
    bindtextdomain(code, path_beside_program("../share/snakefold/locale").text);
    bind_textdomain_codeset(code, "UTF-8");
    textdomain(code);
}
