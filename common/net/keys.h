// An identity is an X25519 key pair, which a file holds.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { KEY_BYTES = 32 };

typedef struct {
    uint8_t bytes[KEY_BYTES];
} Key;

typedef struct {
    Key secret;
    Key public;
} KeyPair;

typedef struct {
    char text[2 * KEY_BYTES + 1];
} KeyText;

// Every program that uses this library calls this first.
bool keys_start(Error *error);

KeyPair key_pair_generate(void);
// This returns another pair for each number, the same each time. Nobody can tell that they are
// related.
KeyPair key_pair_derive(const KeyPair *pair, int number);
// This makes the file, for its owner's eyes only, if there is none. A damaged one is an error, and
// is left as it is.
bool key_pair_load(const char *path, KeyPair *pair, Error *error);
// This reads the start of a key file's text.
bool key_pair_parse(const char *text, KeyPair *pair);

enum { SECRET_FILE_MOST_BYTES = 4096 };

// These two overwrite nothing.
bool key_file_create(const char *path, const Key *secret, Error *error);
bool key_file_copy(const char *from, const char *to, Error *error);

// This is only for public keys and hashes, since its time depends on the bytes.
bool key_equals(const Key *a, const Key *b);
// The text is in lower-case hexadecimal.
KeyText key_text(const Key *key);
bool key_from_text(const char *text, Key *key);
// The hash is SHA-256.
Key key_from_hash(const void *data, size_t size);

// This returns the first line of a file, without blanks at its ends.
bool password_read(const char *path, char *password, size_t capacity, Error *error);
