#include "net/keys.h"

#include "system/files.h"
#include "system/text.h"
#include "system/translate.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { KEY_FILE_VERSION = 1 };

bool keys_start(Error *error) {
    if (sodium_init() < 0) {
        return FAIL(error, _("libsodium cannot start"));
    }
    return true;
}

KeyPair key_pair_generate(void) {
    KeyPair pair;
    crypto_box_keypair(pair.public.bytes, pair.secret.bytes);
    return pair;
}

bool key_file_create(const char *path, const Key *secret, Error *error) {
    char text[128];
    int size = snprintf(text, sizeof text, "snakefold-secret-key %d\n%s\n", KEY_FILE_VERSION,
                        key_text(secret).text);
    return file_create_whole(path, text, (size_t)size, error);
}

static bool parse_key_file(const char *text, Key *secret) {
    char version[16] = "";
    char digits[2 * KEY_BYTES + 2] = "";
    int number = 0;
    return sscanf(text, " snakefold-secret-key %15s %65s", version, digits) == 2 &&
           text_to_int(version, 1, KEY_FILE_VERSION, &number) && key_from_text(digits, secret);
}

bool key_pair_parse(const char *text, KeyPair *pair) {
    return parse_key_file(text, &pair->secret) &&
           crypto_scalarmult_base(pair->public.bytes, pair->secret.bytes) == 0;
}

bool key_pair_load(const char *path, KeyPair *pair, Error *error) {
    if (access(path, F_OK) != 0) {
        KeyPair fresh = key_pair_generate();
        if (!key_file_create(path, &fresh.secret, error)) {
            return false;
        }
    }
    Bytes file = {0};
    bool good = file_read_text(path, SECRET_FILE_MOST_BYTES, &file, error);
    if (good && !key_pair_parse((const char *)file.data, pair)) {
        good = FAIL(error,
                    _("%s is not a key that this release can read; restore it, or move it away "
                      "to start with a new identity"),
                    path);
    }
    bytes_free(&file);
    return good;
}

bool key_file_copy(const char *from, const char *to, Error *error) {
    Bytes key = {0};
    bool good = file_read(from, SECRET_FILE_MOST_BYTES, &key, error) &&
                file_create_whole(to, key.data, key.size, error);
    bytes_free(&key);
    return good;
}

bool key_equals(const Key *a, const Key *b) {
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

KeyText key_text(const Key *key) {
    KeyText text;
    sodium_bin2hex(text.text, sizeof text.text, key->bytes, KEY_BYTES);
    return text;
}

bool key_from_text(const char *text, Key *key) {
    size_t size = 0;
    return sodium_hex2bin(key->bytes, KEY_BYTES, text, strlen(text), NULL, &size, NULL) == 0 &&
           size == KEY_BYTES;
}

Key key_from_hash(const void *data, size_t size) {
    Key hash;
    crypto_hash_sha256(hash.bytes, data, size);
    return hash;
}

bool password_read(const char *path, char *password, size_t capacity, Error *error) {
    Bytes file = {0};
    bool good = file_read_text(path, SECRET_FILE_MOST_BYTES, &file, error);
    if (good) {
        const char *line = (const char *)file.data + strspn((const char *)file.data, " \t\r\n");
        size_t size = strcspn(line, "\r\n");
        while (size > 0 && strchr(" \t", line[size - 1])) {
            size--;
        }
        snprintf(password, capacity, "%.*s", (int)size, line);
        if (size == 0 || size >= capacity) {
            good =
                FAIL(error, _("%s: a password is one line of 1 to %zu bytes"), path, capacity - 1);
        }
    }
    bytes_free(&file);
    return good;
}

KeyPair key_pair_derive(const KeyPair *pair, int number) {
    KeyPair derived;
    crypto_kdf_derive_from_key(derived.secret.bytes, KEY_BYTES, (uint64_t)number, "snkguest",
                               pair->secret.bytes);
    crypto_scalarmult_base(derived.public.bytes, derived.secret.bytes);
    return derived;
}
