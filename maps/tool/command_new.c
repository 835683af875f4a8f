#include "tool/commands.h"

#include "system/files.h"
#include "system/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
            bytes_append(text, trigger ? &"KT"[x / 20] : (wall ? "x" : "."), 1);
        }
        bytes_append(text, "\n", 1);
    }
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
    bool good = !file || ((access(file, F_OK) != 0 || FAIL(&error, "%s exists already", file)) &&
                          file_append(file, text.data, text.size, &error));
    if (!good) {
        log_line("%s", error.text);
    } else if (!file) {
        good = fwrite(text.data, text.size, 1, stdout) == 1;
    }
    bytes_free(&text);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
