#include "tool/sokoban_xml.h"

#include <expat.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    int wanted;
    int count;
    int first_line;
    bool in_row;
    // Of the wanted level, as plain Sokoban text.
    Bytes rows;
} Collector;

static void start_element(void *data, const char *name, const char **attributes) {
    (void)attributes;
    Collector *collector = data;
    if (strcmp(name, "Level") == 0 && ++collector->count == collector->wanted) {
        collector->first_line = (int)XML_GetCurrentLineNumber(collector->parser);
    }
    collector->in_row = strcmp(name, "L") == 0 && collector->count == collector->wanted;
}

static void end_element(void *data, const char *name) {
    (void)name;
    Collector *collector = data;
    if (collector->in_row) {
        bytes_append(&collector->rows, "\n", 1);
    }
    collector->in_row = false;
}

static void take_text(void *data, const char *text, int size) {
    Collector *collector = data;
    if (collector->in_row) {
        bytes_append(&collector->rows, text, (size_t)size);
    }
}

bool sokoban_is_xml(const char *text) {
    return text[strspn(text, " \t\r\n")] == '<' && strstr(text, "<SokobanLevels");
}

bool sokoban_xml_find_level(const char *text, int level, Bytes *tiles, int *line, Error *error) {
    // Rows are ASCII in whatever encoding a file declares, and Expat knows few of those.
    Collector collector = {XML_ParserCreate("ISO-8859-1"), level};
    XML_SetUserData(collector.parser, &collector);
    XML_SetElementHandler(collector.parser, start_element, end_element);
    XML_SetCharacterDataHandler(collector.parser, take_text);
    text += strspn(text, " \t\r\n");
    bool good =
        XML_Parse(collector.parser, text, (int)strlen(text), true) == XML_STATUS_OK ||
        FAIL(error, "the XML is broken: %s", XML_ErrorString(XML_GetErrorCode(collector.parser)));
    *line = good ? collector.first_line : (int)XML_GetCurrentLineNumber(collector.parser);
    XML_ParserFree(collector.parser);
    bytes_put_fixed(&collector.rows, 0, 1);
    good = good &&
           (level <= collector.count ||
            FAIL(error, "there is no level %d; the file has %d", level, collector.count)) &&
           sokoban_read_level((const char *)collector.rows.data, level, tiles, error);
    bytes_free(&collector.rows);
    return good;
}
