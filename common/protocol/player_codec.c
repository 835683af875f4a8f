#include "protocol/player_codec.h"

#include "protocol/limits.h"
#include "rules/achievements.h"
#include "rules/match.h"
#include "system/text.h"

enum { CELL_BITS = 20 };
_Static_assert(MAP_LARGEST_SIDE *MAP_LARGEST_SIDE <= 1 << CELL_BITS, "a cell fits beside a kind");

int skin_or_plain(int skin) {
    return skin < SKIN_COUNT ? skin : 0;
}

void printable_decode(Reader *reader, char *out, size_t capacity) {
    reader_string(reader, out, capacity);
    reader_require(reader, text_is_printable(out));
}

void item_encode(Cell cell, ItemKind kind, Bytes *out) {
    bytes_put_varint(out, (int)kind << CELL_BITS | cell);
}

Cell item_decode(Reader *reader, ItemKind *kind) {
    int bits = reader_int(reader, (ITEM_KINDS << CELL_BITS) - 1);
    *kind = (ItemKind)(bits >> CELL_BITS);
    return bits & ((1 << CELL_BITS) - 1);
}

void profile_encode(const Profile *profile, Bytes *out) {
    bytes_put_string(out, profile->name);
    bytes_put_varint(out, profile->colour);
    bytes_put_varint(out, profile->skin << 1 | profile->bot);
}

void player_encode(const Profile *profile, const Tally *tally, Bytes *out) {
    profile_encode(profile, out);
    bytes_put_varint(out, tally->score);
    bytes_put_varint(out, tally->kills);
    bytes_put_varint(out, tally->deaths);
    bytes_put_varint(out, tally->longest);
    bytes_put_varint(out, tally->lasted);
}

void profile_decode(Reader *reader, Profile *profile) {
    printable_decode(reader, profile->name, sizeof profile->name);
    profile->colour = reader_int(reader, COLOUR_COUNT - 1);
    int bits = reader_int(reader, INT32_MAX);
    profile->skin = skin_or_plain(bits >> 1);
    profile->bot = bits & 1;
}

void player_decode(Reader *reader, Profile *profile, Tally *tally) {
    profile_decode(reader, profile);
    tally->score = reader_int(reader, MOST_TALLY);
    tally->kills = reader_int(reader, MOST_TALLY);
    tally->deaths = reader_int(reader, MOST_TALLY);
    tally->longest = reader_int(reader, MOST_TALLY);
    tally->lasted = reader_int(reader, MOST_TALLY);
}

void move_encode(Move move, Bytes *out) {
    bytes_put_varint(out, move.snake << 3 | move.grab << 2 | move.side);
}

Move move_decode(Reader *reader) {
    int bits = reader_int(reader, (QUEST_MOST_SNAKES << 3) - 1);
    return (Move){.snake = (uint8_t)(bits >> 3), .side = (uint8_t)(bits & 3), .grab = bits & 4};
}
