// One target can cover several parsers. The first byte of an input picks one, and the rest is its.
#pragma once

#include "base/bytes.h"
#include "system/files.h"

// Each target lists its parsers in the order of these.
enum { FILE_CONFIG, FILE_SETTINGS, FILE_IDENTITY, FILE_KEYS, FILE_KNOWN_SERVERS };
enum {
    TEXT_FORMULA,
    TEXT_SOKOBAN,
    TEXT_SCENARIOS,
    TEXT_MOVES,
    TEXT_COMMAND,
    TEXT_NAME,
    TEXT_ADDRESS,
    TEXT_ROOM,
    TEXT_STATUS,
    TEXT_BOT_ANSWERS
};
enum { REQUEST_OF_OPERATOR, REQUEST_TO_TAKE_ROOM };

// A terminator follows the input, and `size` does not count it.
typedef void Parser(const char *input, size_t size);
void parsers_run(Parser *const *parsers, int count, const uint8_t *data, size_t size);

// This makes an empty folder, which is also where the player's files then go.
Path scratch_folder_create(void);
void scratch_folder_remove(const Path *folder);
