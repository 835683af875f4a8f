#include "menu/typed_invitation.h"

#include "rooms/placement.h"

#include <string.h>

static const char *start_of_word(const char *text, const char *inside) {
    while (inside > text && inside[-1] != ' ') {
        inside--;
    }
    return inside;
}

TypedInvitation typed_invitation_read(const char *typed) {
    TypedInvitation read = {0};
    const char *mark = strstr(typed, "://");
    if (!mark) {
        mark = strchr(typed, '#');
    }
    const char *start = mark ? start_of_word(typed, mark) : typed + strspn(typed, " ");
    int size = (int)strcspn(start, " ");
    // A sentence may end straight after the link.
    while (mark && size > 0 && strchr(".,!?)", start[size - 1])) {
        size--;
    }
    Text word = text_of("%.*s", size, start);
    if (word.text[0] == '#') {
        text_copy_printable(read.code, sizeof read.code, word.text + 1);
    } else if (placement_is_code(start)) {
        text_copy_printable(read.code, sizeof read.code, start);
    } else {
        text_copy_printable(read.server.text, sizeof read.server.text, word.text);
    }
    return read;
}
