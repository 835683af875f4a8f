// A player's profile and tally, as frames and snapshots both carry them.
#pragma once

#include "base/bytes.h"
#include "rules/frame.h"

void player_encode(const Profile *profile, const Tally *tally, Bytes *out);
// Fails the reader on a name that is not printable.
void player_decode(Reader *reader, Profile *profile, Tally *tally);

void move_encode(Move move, Bytes *out);
Move move_decode(Reader *reader);
