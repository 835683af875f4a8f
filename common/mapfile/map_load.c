#include "mapfile/map_load.h"

#include "system/files.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The build tree and an installation both keep the maps here.
static const char STOCK_ARENAS[] = "../share/snakefold/maps/arenas";

static bool refuse_unknown_name(const char *name, const char *directory, Error *error) {
    error_format(error, "there is no file or stock map named '%.200s'; the stock maps are:", name);
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        if (file[0] != '.') {
            error_format(error, "%s %.*s", error->text, (int)strcspn(file, "."), file);
        }
        free(entries[i]);
    }
    free(entries);
    return false;
}

bool map_load(const char *name_or_path, Map *map, MapWarnings *warnings, Error *error) {
    Path path = path_of("%s", name_or_path);
    if (!strpbrk(name_or_path, "/.")) {
        Path directory = path_beside_program(STOCK_ARENAS);
        Path stock = path_of("%s/%s.map", directory.text, name_or_path);
        if (access(stock.text, F_OK) == 0) {
            path = stock;
        } else if (access(name_or_path, F_OK) != 0) {
            return refuse_unknown_name(name_or_path, directory.text, error);
        }
    }
    Bytes text = {0};
    bool good = file_read(path.text, MAP_MOST_BYTES, &text, error) &&
                map_parse(path.text, text.data, text.size, map, warnings, error);
    bytes_free(&text);
    return good;
}
