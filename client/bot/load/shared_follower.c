#include "load/shared_follower.h"

#include "base/alloc.h"

#include <stdlib.h>

// Its own replica stays empty.
typedef struct {
    Follower follower;
    SharedMatches *sharing;
    // Held. Each may be NULL.
    SharedMap *map;
    SharedMatch *match;
} SharedFollower;

static SharedFollower *shared(const Session *session) {
    return (SharedFollower *)session->follower;
}

// Returns whether there is a map.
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
    for (int seat = 0; follower->match && seat < WORLD_MOST_SNAKES; seat++) {
        Session **player = &follower->match->players[seat];
        *player = *player == session ? NULL : *player;
    }
    shared_matches_leave(follower->sharing, follower->match);
    follower->match = match;
    session->replica = match ? &match->replica : &follower->follower.replica;
}

static bool take_snapshot(Session *session, int seat, int64_t position, Reader *snapshot) {
    SharedFollower *follower = shared(session);
    hold_match(session, follower->map ? shared_matches_enter(follower->sharing, follower->map,
                                                             session->arena, position, snapshot)
                                      : NULL);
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
    match->in_step = match->in_step && stream_reader_play(&match->stream, frames, &match->replica,
                                                          &(StreamListeners){prediction_at, match});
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
