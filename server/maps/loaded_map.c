#include "maps/loaded_map.h"

#include "base/alloc.h"
#include "mapfile/campaign.h"
#include "mapfile/map_load.h"
#include "rules/referee.h"
#include "system/log.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

LoadedMap *loaded_map_create(Space *space, const char *id) {
    LoadedMap *loaded = alloc_zeroed(1, sizeof *loaded);
    loaded->space = space;
    map_write_canonical(&space->map, &loaded->text);
    loaded->hash = key_from_hash(loaded->text.data, loaded->text.size);
    text_copy_printable(loaded->id, sizeof loaded->id, id);
    return loaded_map_hold(loaded);
}

LoadedMap *loaded_map_load(const char *path, Error *error) {
    Map map;
    MapWarnings warnings = {0};
    if (!map_load(path, &map, &warnings, error)) {
        return NULL;
    }
    for (int i = 0; i < warnings.count; i++) {
        // A log has the level first, where a compiler has it after the line's number.
        const char *text = warnings.warnings[i].text;
        const char *level = strstr(text, "warning: ");
        if (level) {
            log_line("warning: %.*s%s", (int)(level - text), text, level + strlen("warning: "));
        } else {
            log_line("warning: %s", text);
        }
    }
    Space *space = space_create(&map);
    if (!referee_check_map(space, path, error)) {
        space_destroy(space);
        return NULL;
    }
    return loaded_map_create(space, path_stem(path).text);
}

void loaded_map_mark_with_hash(LoadedMap *loaded) {
    char stem[CAMPAIGN_WORD_CAPACITY];
    text_copy_printable(stem, sizeof stem, loaded->id);
    snprintf(loaded->id, sizeof loaded->id, "%s#%.8s", stem, key_text(&loaded->hash).text);
}

LoadedMap *loaded_map_hold(LoadedMap *loaded) {
    loaded->holders++;
    return loaded;
}

void loaded_map_release(LoadedMap *loaded) {
    if (loaded && --loaded->holders == 0) {
        space_destroy(loaded->space);
        bytes_free(&loaded->text);
        free(loaded);
    }
}
