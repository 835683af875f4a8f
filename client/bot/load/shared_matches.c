#include "load/shared_matches.h"

#include "base/alloc.h"

#include <stdlib.h>

SharedMap *shared_matches_find_map(SharedMatches *sharing, const Key *hash) {
    for (SharedMap *map = sharing->maps; map; map = map->next) {
        if (key_equals(&map->hash, hash)) {
            map->holders++;
            return map;
        }
    }
    return NULL;
}

SharedMap *shared_matches_load_map(SharedMatches *sharing, const Key *hash, const Bytes *text,
                                   Error *error) {
    SharedMap *map = shared_matches_find_map(sharing, hash);
    Replica loaded = {0};
    if (!map && replica_load_map(&loaded, (Payload){text->data, text->size}, error)) {
        map = alloc_zeroed(1, sizeof *map);
        *map = (SharedMap){sharing->maps, 1, *hash, loaded.space};
        sharing->maps = map;
    }
    return map;
}

void shared_matches_release_map(SharedMatches *sharing, SharedMap *map) {
    if (!map || --map->holders > 0) {
        return;
    }
    SharedMap **link = &sharing->maps;
    while (*link != map) {
        link = &(*link)->next;
    }
    *link = map->next;
    space_destroy(map->space);
    free(map);
}

SharedMatch *shared_matches_enter(SharedMatches *sharing, SharedMap *map, uint32_t arena,
                                  int64_t position, Reader *snapshot) {
    SharedMatch *match = sharing->matches;
    while (match && (match->arena != arena || match->map != map)) {
        match = match->next;
    }
    if (!match) {
        match = alloc_zeroed(1, sizeof *match);
        match->next = sharing->matches;
        match->arena = arena;
        match->map = map;
        match->replica.space = map->space;
        map->holders++;
        sharing->matches = match;
    }
    match->holders++;
    // A match can change with no frame, so a snapshot at the very end of the stream is news too.
    if (match->in_step &&
        (position < match->stream.position || position == match->snapshot_position)) {
        return match;
    }
    if (!replica_load_snapshot(&match->replica, snapshot)) {
        shared_matches_leave(sharing, match);
        return NULL;
    }
    match->in_step = true;
    match->snapshot_position = position;
    stream_reader_restart(&match->stream, position);
    return match;
}

void shared_matches_leave(SharedMatches *sharing, SharedMatch *match) {
    if (!match || --match->holders > 0) {
        return;
    }
    SharedMatch **link = &sharing->matches;
    while (*link != match) {
        link = &(*link)->next;
    }
    *link = match->next;
    match->replica.space = NULL;
    replica_free(&match->replica);
    shared_matches_release_map(sharing, match->map);
    bytes_free(&match->stream.unplayed);
    free(match);
}
