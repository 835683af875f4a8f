#include "session/commons.h"

#include "base/alloc.h"

#include <stdlib.h>

SharedMap *commons_find_map(Commons *commons, const Key *hash) {
    for (SharedMap *map = commons->maps; map; map = map->next) {
        if (key_equals(&map->hash, hash)) {
            map->holders++;
            return map;
        }
    }
    return NULL;
}

SharedMap *commons_load_map(Commons *commons, const Key *hash, const Bytes *text, Error *error) {
    SharedMap *map = commons_find_map(commons, hash);
    Replica loaded = {0};
    if (!map && replica_load_map(&loaded, (Payload){text->data, text->size}, error)) {
        map = alloc_zeroed(1, sizeof *map);
        *map = (SharedMap){commons->maps, 1, *hash, loaded.space};
        commons->maps = map;
    }
    return map;
}

void commons_release_map(Commons *commons, SharedMap *map) {
    if (!map || --map->holders > 0) {
        return;
    }
    SharedMap **link = &commons->maps;
    while (*link != map) {
        link = &(*link)->next;
    }
    *link = map->next;
    space_destroy(map->space);
    free(map);
}

SharedMatch *commons_enter(Commons *commons, SharedMap *map, uint32_t arena, int64_t position,
                           Reader *snapshot) {
    SharedMatch *match = commons->matches;
    while (match && (match->arena != arena || match->map != map)) {
        match = match->next;
    }
    if (!match) {
        match = alloc_zeroed(1, sizeof *match);
        match->next = commons->matches;
        match->arena = arena;
        match->map = map;
        match->replica.space = map->space;
        map->holders++;
        commons->matches = match;
    }
    match->holders++;
    // A match can change with no frame, so a snapshot at the very end of the stream is news too.
    if (match->in_step && (position < match->position || position == match->snapshot_position)) {
        return match;
    }
    if (!replica_load_snapshot(&match->replica, snapshot)) {
        commons_leave(commons, match);
        return NULL;
    }
    match->in_step = true;
    match->position = match->snapshot_position = position;
    match->unplayed.size = 0;
    return match;
}

void commons_leave(Commons *commons, SharedMatch *match) {
    if (!match || --match->holders > 0) {
        return;
    }
    SharedMatch **link = &commons->matches;
    while (*link != match) {
        link = &(*link)->next;
    }
    *link = match->next;
    match->replica.space = NULL;
    replica_free(&match->replica);
    commons_release_map(commons, match->map);
    bytes_free(&match->unplayed);
    free(match);
}
