// These commands put a map into a link, and take it out: `link` and `unlink`.
#include "tool/commands.h"

#include "mapfile/map_link.h"
#include "mapfile/map_load.h"
#include "rules/referee.h"
#include "system/log.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int command_link(const char *file) {
    Map map;
    MapLink link;
    Error error;
    if (!map_load(file, &map, NULL, &error)) {
        log_line("%s", error.text);
        return EXIT_FAILURE;
    }
    Space *space = space_create(&map);
    bool good =
        referee_check_map(space, file, &error) && map_link_write(&space->map, &link, &error);
    space_destroy(space);
    if (good && (puts(link.text) == EOF || fflush(stdout) != 0)) {
        good = FAIL(&error, "cannot write the link: %s", strerror(errno));
    }
    if (!good) {
        log_line("snakefold-map: %s", error.text);
    }
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_unlink(const char *text) {
    Map map;
    Error error;
    if (!map_link_read(text, &map, &error)) {
        log_line("snakefold-map: %s", error.text);
        return EXIT_FAILURE;
    }
    return print_map(&map);
}
