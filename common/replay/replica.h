// This is a copy of a match, made from a map, a snapshot and frames that it does not trust.
#pragma once

#include "base/error.h"
#include "protocol/frame_codec.h"
#include "protocol/messages.h"
#include "rules/match.h"

// It starts as {0}, and owns all that it points to.
typedef struct {
    Space *space;
    bool has_match;
    Match match;
    // These count snapshots and maps. When one changes, what was derived from it is out of date.
    int generation;
    int map_generation;
    // This is the frame last decoded.
    Frame frame;
} Replica;

void replica_free(Replica *replica);

// This drops any match. On failure nothing changes.
bool replica_load_map(Replica *replica, Payload text, Error *error);
// There is a map. On failure nothing changes.
bool replica_load_snapshot(Replica *replica, Reader *snapshot);
