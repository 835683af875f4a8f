#include "speech/sentences.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_within_line(const Bytes *words) {
    return words->size > 0 && words->data[words->size - 1] != '\n';
}

void speak(Bytes *words, const char *format, ...) {
    if (is_within_line(words)) {
        bytes_print(words, " ");
    }
    va_list arguments;
    va_start(arguments, format);
    char *sentence;
    int size = vasprintf(&sentence, format, arguments);
    va_end(arguments);
    if (size >= 0) {
        bytes_append(words, sentence, (size_t)size);
        free(sentence);
    }
}

void end_line(Bytes *words) {
    if (is_within_line(words)) {
        bytes_print(words, "\n");
    }
}

Text place_words(const Map *map, Cell cell) {
    // Translators: This is a cell of a quest. It is only heard, through a screen reader, as is all
    // the text from client/speech. Keep that text short.
    return text_of(_("column %d, row %d"), map_x(map, cell) + 1, map_y(map, cell) + 1);
}

const char *direction_words(Side key) {
    static const char *const NAMES[SIDE_COUNT] = {NC_("direction", "Up"), NC_("direction", "Right"),
                                                  NC_("direction", "Down"),
                                                  NC_("direction", "Left")};
    return translated(NAMES[key]);
}
