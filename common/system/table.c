#include "system/table.h"

#include "base/numbers.h"
#include "system/text.h"

#include <ctype.h>
#include <stdio.h>

enum { MOST_COLUMNS = 16 };

static Text entry_of(const json_t *value) {
    Text entry = {"-"};
    if (json_is_string(value)) {
        text_copy_printable(entry.text, sizeof entry.text, json_string_value(value));
    } else if (json_is_boolean(value)) {
        snprintf(entry.text, sizeof entry.text, "%s", json_is_true(value) ? "yes" : "no");
    } else if (json_is_number(value)) {
        snprintf(entry.text, sizeof entry.text, "%.*f", json_is_real(value) ? 1 : 0,
                 json_number_value(value));
    }
    return entry;
}

static Text heading_of(const char *field) {
    Text entry = {""};
    for (size_t i = 0; field[i] && i + 1 < sizeof entry.text; i++) {
        entry.text[i] = (char)(field[i] == '_' ? ' ' : field[i]);
    }
    entry.text[0] = (char)toupper((unsigned char)entry.text[0]);
    return entry;
}

typedef struct {
    const char *field;
    int width;
    bool numeric;
} Column;

// A row of NULL is the headings.
static void print_row(const Column *columns, int count, const json_t *row) {
    for (int i = 0; i < count; i++) {
        const Column *column = &columns[i];
        Text entry =
            row ? entry_of(json_object_get(row, column->field)) : heading_of(column->field);
        int padding = column->width - text_columns(entry.text);
        int before = column->numeric ? padding : 0;
        int after = i == count - 1 ? 0 : padding - before + 2;
        printf("%*s%s%*s", before, "", entry.text, after, "");
    }
    putchar('\n');
}

void table_print(json_t *rows) {
    Column columns[MOST_COLUMNS];
    int count = 0;
    json_t *first = json_array_get(rows, 0);
    for (void *at = json_object_iter(first); at && count < MOST_COLUMNS;
         at = json_object_iter_next(first, at)) {
        Column column = {.field = json_object_iter_key(at)};
        column.width = text_columns(column.field);
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const json_t *value = json_object_get(json_array_get(rows, i), column.field);
            column.width = max_int(column.width, text_columns(entry_of(value).text));
            if (json_is_number(value)) {
                column.numeric = true;
            }
        }
        columns[count++] = column;
    }
    if (count == 0) {
        puts("None.");
        return;
    }
    print_row(columns, count, NULL);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print_row(columns, count, json_array_get(rows, i));
    }
}

void table_print_fields(json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        printf("%-17s %s\n", heading_of(json_object_iter_key(at)).text,
               entry_of(json_object_iter_value(at)).text);
    }
}
