// These commands make a map: `new`, `import`, `daily` and `generate`.
#include "tool/commands.h"

#include "base/alloc.h"
#include "mapfile/daily.h"
#include "mapfile/map_load.h"
#include "mapfile/map_text.h"
#include "sokoban/import.h"
#include "system/files.h"
#include "system/log.h"
#include "system/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

enum { ARENA_WIDTH = 40, ARENA_HEIGHT = 24 };

static const char LEGEND[] =
    "# Play this with `snakefold --map FILE`. It reloads each time that you save it.\n"
    "#   .  floor     x  wall     =  glass     _  gap     @  spawn\n"
    "#   F S T K P    fold into a flat plane, sphere, torus, Klein bottle or projective plane\n";

static const char QUEST[] = "#   g  goal      c  checkpoint     d  door     b  box     o  target\n"
                            "kind = quest\ntopology = plane\nlength = 3\n"
                            "hint = Put the box on the target, and go round the world.\n"
                            "# portal = 0,0 N 9,7 S 1 mirror\n\n[tiles]\n"
                            "......x...\n.@..T.x...\n......x...\n..b.o.xxdx\n"
                            "..c...x..x\n......x.gx\n......xxxx\n......x...\n";

static void write_arena(Bytes *text) {
    bytes_print(text,
                "#   *  food\ntopology = torus\n# portal = 4,4 N 30,18 S 3 mirror\n\n[tiles]\n");
    for (int y = 0; y < ARENA_HEIGHT; y++) {
        for (int x = 0; x < ARENA_WIDTH; x++) {
            bool wall = y % 12 == 6 && x % 20 > 7 && x % 20 < 12;
            bool trigger = y == 12 && x % 20 == 10;
            if (trigger) {
                bytes_append(text, x < 20 ? "K" : "T", 1);
            } else {
                bytes_append(text, wall ? "x" : ".", 1);
            }
        }
        bytes_append(text, "\n", 1);
    }
}

static bool write_new_file(const char *file, const Bytes *text, Error *error) {
    if (access(file, F_OK) == 0) {
        return FAIL(error, "%s exists already", file);
    }
    return file_append(file, text->data, text->size, error);
}

int command_new(const char *file, MapKind kind) {
    Bytes text = {0};
    bytes_print(&text, "%s", LEGEND);
    if (kind == MAP_QUEST) {
        bytes_print(&text, "%s", QUEST);
    } else {
        write_arena(&text);
    }
    Error error;
    bool good = true;
    if (!file) {
        good = fwrite(text.data, text.size, 1, stdout) == 1;
    } else if (!write_new_file(file, &text, &error)) {
        log_line("%s", error.text);
        good = false;
    }
    bytes_free(&text);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

int command_import(const char *file, int level) {
    Bytes text = {0};
    Map map;
    Error error;
    bool good = file_read_text(file, SOKOBAN_MOST_BYTES, &text, &error) &&
                sokoban_import(file, &text, level, &map, &error);
    bytes_free(&text);
    if (!good) {
        log_line("%s", error.text);
        return EXIT_FAILURE;
    }
    return print_map(&map);
}

int command_daily(const char *date) {
    Day day = 0;
    Map map;
    Error error;
    if (!day_parse(date, &day, &error) || !daily_load(day, &map, &error)) {
        log_line("snakefold-map: %s", error.text);
        return EXIT_FAILURE;
    }
    return print_map(&map);
}

int command_generate(CurvedKind kind, int room_size) {
    Map map = curved_map_generate(kind, room_size);
    return print_map(&map);
}
