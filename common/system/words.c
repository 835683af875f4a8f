#include "system/words.h"

#include <strings.h>

int words_find(const char *const *words, const char *word) {
    for (int i = 0; words[i] && word[0]; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

Error words_join(const char *const *words) {
    Error list = {0};
    for (; *words; words++) {
        error_format(&list, "%s%s%s", list.text, list.text[0] && **words ? ", " : "", *words);
    }
    return list;
}
