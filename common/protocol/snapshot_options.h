// The end of a snapshot: carried folds, teams and land. A match without them has no bytes here.
#pragma once

#include "base/bytes.h"
#include "rules/match.h"

void snapshot_encode_options(const Match *match, Bytes *out);
// The match has its mode, players and snakes by now.
void snapshot_decode_options(Reader *reader, Match *match);
