// This turns a whole match, between two ticks, into bytes and back.
#pragma once

#include "base/bytes.h"
#include "rules/match.h"

void snapshot_encode(const Match *match, Bytes *out);

// This makes a new match, which the caller frees. It returns false, and makes none, when the
// snapshot is malformed, impossible on this map, or does not agree with its own hash.
bool snapshot_decode(Reader *reader, const Space *space, Match *match);
