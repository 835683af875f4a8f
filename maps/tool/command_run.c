#include "tool/commands.h"

#include "base/bytes.h"
#include "system/json_line.h"
#include "system/text.h"
#include "tool/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINE_BYTES = 16 << 20 };

// Keeps one byte more than the limit of a longer line, and skips the rest of it.
static bool read_line(Bytes *line) {
    line->size = 0;
    for (int byte = 0; (byte = getchar_unlocked()) != EOF;) {
        if (byte == '\n') {
            return true;
        }
        if (line->size <= MOST_LINE_BYTES) {
            bytes_put_fixed(line, (uint64_t)byte, 1);
        }
    }
    return line->size > 0;
}

static json_t *play_line(const char *text, size_t size, Error *error) {
    if (size > MOST_LINE_BYTES) {
        error_format(error, "the line is over the limit of %d bytes", MOST_LINE_BYTES);
        return NULL;
    }
    json_error_t fault;
    json_t *scenario = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (!scenario) {
        error_format(error, "not JSON at column %d: %s", fault.column, fault.text);
        return NULL;
    }
    json_t *result = scenario_play(scenario, error);
    json_decref(scenario);
    return result;
}

int command_run(void) {
    int status = EXIT_SUCCESS;
    Bytes line = {0};
    while (read_line(&line)) {
        if (line.size >= 3 && memcmp(line.data, "\xEF\xBB\xBF", 3) == 0) {
            bytes_drop_front(&line, 3);
        }
        size_t size = line.size;
        bytes_put_fixed(&line, 0, 1);
        const char *text = (const char *)line.data;
        if (size <= MOST_LINE_BYTES && strspn(text, " \t\r") == size) {
            continue;
        }
        Error error;
        json_t *result = play_line(text, size, &error);
        if (!result) {
            char cause[sizeof error.text];
            text_copy_printable(cause, sizeof cause, error.text);
            result = json_pack("{ss}", "error", cause);
            status = EXIT_FAILURE;
        }
        json_line_print(result);
    }
    bytes_free(&line);
    return ferror(stdin) || ferror(stdout) ? EXIT_FAILURE : status;
}
