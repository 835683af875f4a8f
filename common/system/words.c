#include "system/words.h"

#include <strings.h>

int words_find(const char *const *words, const char *word) {
    if (!word[0]) {
        return -1;
    }
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

Text words_join(const char *const *words) {
    Text list = {0};
    for (; *words; words++) {
        if (list.text[0] && **words) {
            text_append(&list, ", ");
        }
        text_append(&list, "%s", *words);
    }
    return list;
}
