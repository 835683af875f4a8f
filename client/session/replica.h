// A copy of a match, made from a map, a snapshot and frames that it does not trust.
#pragma once

#include "base/error.h"
#include "protocol/frame_codec.h"
#include "protocol/messages.h"
#include "rules/match.h"

// Starts as {0}. Owns everything.
typedef struct {
    Space *space;
    bool has_match;
    Match match;
    // Counts snapshots. When it changes, whatever was derived from the match is out of date.
    int generation;
    // The frame last decoded.
    Frame frame;
} Replica;

void replica_free(Replica *replica);

// Drops any match. On failure nothing changes.
bool replica_load_map(Replica *replica, Payload text, Error *error);
// There is a map. On failure nothing changes.
bool replica_load_snapshot(Replica *replica, Reader *snapshot);
