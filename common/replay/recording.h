// This writes a replay: a map, then snapshots and frames in the same bytes as on the wire.
#pragma once

#include "base/bytes.h"
#include "rules/match.h"

#define REPLAY_MARK "Snakefold replay\n"
// This is long enough that a file which is cut short does not end in it by chance.
#define REPLAY_END_MARK "\nThe end\n"

// Replays are written with this version, and any up to it can be read.
enum { REPLAY_VERSION = 3, REPLAY_MOST_BYTES = 256 << 20 };

typedef enum { RECORD_SNAPSHOT = 1, RECORD_FRAME = 2 } RecordKind;

// All append to `out`. A replay starts with its header and a snapshot.
void recording_add_header(Bytes *out, const Match *match);
// `seat` is the player whose recording it is, or SNAKE_NONE.
void recording_add_snapshot(Bytes *out, const Match *match, int seat);
void recording_add_frame(Bytes *out, const Frame *frame);
void recording_add_end(Bytes *out);
