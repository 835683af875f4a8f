#include "system/translate.h"

#include "system/text.h"

#include <string.h>

const char *untranslated(const char *marked) {
    const char *end_of_context = strchr(marked, '\004');
    return end_of_context ? end_of_context + 1 : marked;
}

// For empty text, gettext would give the catalogue's header.
const char *translated(const char *marked) {
    return untranslated(marked[0] ? gettext(marked) : marked);
}

const char *translated_map_text(const char *text) {
    Text marked = text_of("map\004%s", text);
    const char *found = gettext(marked.text);
    return found == marked.text ? text : found;
}
