#include "browser/reader.h"

#include "browser/imports.h"

void reader_update(PageReader *reader) {
    Announcer *announcer = &reader->announcer;
    announcer_update(announcer, reader->outliner.screens);
    json_t *outline = outliner_finish(&reader->outliner, &announcer->board);
    if (outline && !json_equal(outline, reader->shown)) {
        char *text = json_dumps(outline, JSON_COMPACT);
        page_show_outline(text);
        free(text);
        json_decref(reader->shown);
        reader->shown = json_incref(outline);
    }
    json_decref(outline);
    if (announcer->news.size > 0) {
        bytes_put_fixed(&announcer->news, 0, 1);
        page_announce((const char *)announcer->news.data);
        announcer->news.size = 0;
    }
}
