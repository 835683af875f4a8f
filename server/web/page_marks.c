#include "web/page_marks.h"

#include "net/server_link.h"

#include <string.h>

static void replace_first(Bytes *page, const char *old, const char *new) {
    const uint8_t *found = page->size ? memmem(page->data, page->size, old, strlen(old)) : NULL;
    if (!found) {
        return;
    }
    size_t before = (size_t)(found - page->data);
    Bytes changed = {0};
    bytes_append(&changed, page->data, before);
    bytes_append(&changed, new, strlen(new));
    bytes_append(&changed, found + strlen(old), page->size - before - strlen(old));
    bytes_free(page);
    *page = changed;
}

static void name_picture(Bytes *page, const ServerLink *link) {
    Text url = server_link_url(link, "http");
    Bytes attribute = {0};
    bytes_print(&attribute, "content=\"");
    for (const char *letter = url.text; *letter; letter++) {
        if (strchr("\"&<>", *letter)) {
            bytes_print(&attribute, "&#%d;", *letter);
        } else {
            bytes_append(&attribute, letter, 1);
        }
    }
    bytes_print(&attribute, "%spicture.jpg\"", url.text[strlen(url.text) - 1] == '/' ? "" : "/");
    bytes_put_fixed(&attribute, 0, 1);
    replace_first(page, "content=\"picture.jpg\"", (const char *)attribute.data);
    bytes_free(&attribute);
}

void page_marks_fill_in(Bytes *page, const char *public_url) {
    replace_first(page, "\"snakefold-server\" content=\"no\"",
                  "\"snakefold-server\" content=\"yes\"");
    ServerLink link;
    if (server_link_parse(public_url, 0, &link, &(Error){0})) {
        name_picture(page, &link);
    }
}
