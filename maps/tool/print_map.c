#include "tool/commands.h"

#include "mapfile/map_text.h"
#include "system/log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int print_map(Map *map) {
    Bytes text = {0};
    map_write(map, &text);
    map_free(map);
    bool written = fwrite(text.data, text.size, 1, stdout) == 1 && fflush(stdout) == 0;
    if (!written) {
        log_line("snakefold-map: cannot write the map: %s", strerror(errno));
    }
    bytes_free(&text);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
