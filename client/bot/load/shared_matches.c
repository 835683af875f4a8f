#include "load/shared_matches.h"

#include "base/alloc.h"

#include <stdlib.h>

// The caller holds each map or match that the functions below return, unless it is NULL. Each
// release takes NULL too.

static SharedMap *shared_matches_find_map(SharedMatches *sharing, const Key *hash) {
    for (SharedMap *map = sharing->maps; map; map = map->next) {
        if (key_equals(&map->hash, hash)) {
            map->holders++;
            return map;
        }
    }
    return NULL;
}

static SharedMap *shared_matches_load_map(SharedMatches *sharing, const Key *hash,
                                          const Bytes *text, Error *error) {
    SharedMap *map = shared_matches_find_map(sharing, hash);
    Replica loaded = {0};
    if (!map && replica_load_map(&loaded, (Payload){text->data, text->size}, error)) {
        map = alloc_zeroed(1, sizeof *map);
        *map =
            (SharedMap){.next = sharing->maps, .holders = 1, .hash = *hash, .space = loaded.space};
        sharing->maps = map;
    }
    return map;
}

static void shared_matches_release_map(SharedMatches *sharing, SharedMap *map) {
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

static void shared_matches_leave(SharedMatches *sharing, SharedMatch *match) {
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

// This reads the snapshot only if the shared match does not have it already.
static SharedMatch *shared_matches_enter(SharedMatches *sharing, SharedMap *map, uint32_t arena,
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
    // A match can change with no frame, so a snapshot at the very end of the stream may differ too.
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

// Its own replica stays empty.
typedef struct {
    Follower follower;
    SharedMatches *sharing;
    // The follower holds both, and each may be NULL.
    SharedMap *map;
    SharedMatch *match;
} SharedFollower;

static SharedFollower *shared(const Session *session) {
    return (SharedFollower *)session->follower;
}

// This returns whether there is a map.
static bool hold_map(SharedFollower *follower, SharedMap *map) {
    shared_matches_release_map(follower->sharing, follower->map);
    follower->map = map;
    return map != NULL;
}

static bool find_map(Session *session) {
    return hold_map(shared(session),
                    shared_matches_find_map(shared(session)->sharing, &session->map_hash));
}

static bool load_map(Session *session, const Bytes *text, Error *error) {
    return hold_map(shared(session), shared_matches_load_map(shared(session)->sharing,
                                                             &session->map_hash, text, error));
}

static void hold_match(Session *session, SharedMatch *match) {
    SharedFollower *follower = shared(session);
    if (follower->match) {
        for (int seat = 0; seat < WORLD_MOST_SNAKES; seat++) {
            if (follower->match->players[seat] == session) {
                follower->match->players[seat] = NULL;
            }
        }
    }
    shared_matches_leave(follower->sharing, follower->match);
    follower->match = match;
    session->replica = match ? &match->replica : &follower->follower.replica;
}

static bool take_snapshot(Session *session, int seat, int64_t position, Reader *snapshot) {
    SharedFollower *follower = shared(session);
    SharedMatch *match = NULL;
    if (follower->map) {
        match = shared_matches_enter(follower->sharing, follower->map, session->arena, position,
                                     snapshot);
    }
    hold_match(session, match);
    if (follower->match && seat != SNAKE_NONE) {
        follower->match->players[seat] = session;
    }
    return follower->match != NULL;
}

static Prediction *prediction_at(void *seats, int seat) {
    Session *player = ((SharedMatch *)seats)->players[seat];
    return player && player->in_step && player->state != SESSION_ENDED ? &player->prediction : NULL;
}

static bool take_frames(Session *session, const Frames *frames) {
    SharedMatch *match = shared(session)->match;
    if (match->in_step) {
        match->in_step = stream_reader_play(&match->stream, frames, &match->replica,
                                            &(StreamListeners){prediction_at, match});
    }
    return match->in_step;
}

static void destroy(Session *session) {
    hold_match(session, NULL);
    hold_map(shared(session), NULL);
    free(session->follower);
}

Follower *shared_follower_create(SharedMatches *sharing) {
    SharedFollower *created = alloc_zeroed(1, sizeof *created);
    *created = (SharedFollower){{find_map, load_map, take_snapshot, take_frames, destroy}, sharing};
    return &created->follower;
}
