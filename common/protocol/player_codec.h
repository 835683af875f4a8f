// These encode the parts that frames and snapshots both carry, such as a player's profile and
// tally.
#pragma once

#include "base/bytes.h"
#include "rules/frame.h"

void profile_encode(const Profile *profile, Bytes *out);
void profile_decode(Reader *reader, Profile *profile);
void player_encode(const Profile *profile, const Tally *tally, Bytes *out);
// This fails the reader on a name that is not printable.
void player_decode(Reader *reader, Profile *profile, Tally *tally);

void move_encode(Move move, Bytes *out);
Move move_decode(Reader *reader);

void item_encode(Cell cell, ItemKind kind, Bytes *out);
// The cell may lie outside the map.
Cell item_decode(Reader *reader, ItemKind *kind);

// This fails the reader on a string that is not printable.
void printable_decode(Reader *reader, char *out, size_t capacity);
// A skin from a later release is read as the plain one.
int skin_or_plain(int skin);
