#include "server/venue.h"

#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "rules/referee.h"
#include "system/log.h"
#include "system/text.h"

#include <stdlib.h>
#include <string.h>

Venue *venue_create(Space *space, const char *id) {
    Venue *venue = alloc_zeroed(1, sizeof *venue);
    venue->space = space;
    map_write(&space->map, &venue->text);
    venue->hash = key_from_hash(venue->text.data, venue->text.size);
    text_copy_printable(venue->id, sizeof venue->id, id);
    return venue_hold(venue);
}

Venue *venue_load(const char *path, Error *error) {
    Map map;
    MapWarnings warnings = {0};
    if (!map_load(path, &map, &warnings, error)) {
        return NULL;
    }
    for (int i = 0; i < warnings.count; i++) {
        // A log has the level first, where a compiler has it after the line's number.
        const char *text = warnings.warnings[i].text;
        const char *level = strstr(text, "warning: ");
        log_line("warning: %.*s%s", level ? (int)(level - text) : 0, text,
                 level ? level + strlen("warning: ") : text);
    }
    Space *space = space_create(&map);
    if (space->map.kind == MAP_ARENA && !referee_can_use(space)) {
        error_format(error, "%s: there is no room for a snake to live two seconds", path);
        space_destroy(space);
        return NULL;
    }
    return venue_create(space, path_stem(path).text);
}

Venue *venue_hold(Venue *venue) {
    venue->holders++;
    return venue;
}

void venue_release(Venue *venue) {
    if (venue && --venue->holders == 0) {
        space_destroy(venue->space);
        bytes_free(&venue->text);
        free(venue);
    }
}
