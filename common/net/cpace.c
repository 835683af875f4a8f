#include "net/cpace.h"

#include "base/bytes.h"
#include "base/numbers.h"

#include <sodium.h>
#include <string.h>

static const char SUITE[] = "CPaceRistretto255";
static const char KEY_LABEL[] = "CPaceRistretto255_ISK";
static const char PROOF_LABEL[] = "CPaceMac";
static const char CHANNEL[] = "Snakefold";

enum { HASH_BLOCK_BYTES = 128 };

static void put_field(Bytes *out, const void *data, size_t size) {
    bytes_put_varint(out, size);
    bytes_append(out, data, size);
}

// A share is followed by its associated data, which is empty.
static void put_share(Bytes *out, const uint8_t share[KEY_BYTES]) {
    put_field(out, share, KEY_BYTES);
    bytes_put_string(out, "");
}

static void hash_and_wipe(Bytes *text, uint8_t hash[crypto_hash_sha512_BYTES]) {
    crypto_hash_sha512(hash, text->data, text->size);
    sodium_memzero(text->data, text->size);
    bytes_free(text);
}

void cpace_start(Cpace *cpace, bool initiator, const char *password, const Key *handshake_hash) {
    *cpace = (Cpace){.initiator = initiator, .handshake_hash = *handshake_hash};
    // The padding gives the password the hash's first block to itself.
    static const uint8_t ZEROS[HASH_BLOCK_BYTES] = {0};
    Bytes text = {0};
    bytes_put_string(&text, SUITE);
    bytes_put_string(&text, password);
    put_field(&text, ZEROS, (size_t)max_int(HASH_BLOCK_BYTES - 1 - (int)text.size, 0));
    bytes_put_string(&text, CHANNEL);
    put_field(&text, handshake_hash->bytes, KEY_BYTES);
    uint8_t hash[crypto_hash_sha512_BYTES];
    hash_and_wipe(&text, hash);

    Key generator;
    crypto_core_ristretto255_from_hash(generator.bytes, hash);
    crypto_core_ristretto255_scalar_random(cpace->scalar.bytes);
    // This fails only if the hash gave the neutral point, which the other side refuses as a share.
    if (crypto_scalarmult_ristretto255(cpace->share.bytes, cpace->scalar.bytes, generator.bytes) !=
        0) {
        cpace->share = (Key){0};
    }
}

static Key proof_of(const uint8_t key[crypto_hash_sha512_BYTES], const uint8_t share[KEY_BYTES]) {
    Bytes text = {0};
    put_share(&text, share);
    Key proof;
    crypto_auth_hmacsha512256_state state;
    crypto_auth_hmacsha512256_init(&state, key, crypto_hash_sha512_BYTES);
    crypto_auth_hmacsha512256_update(&state, text.data, text.size);
    crypto_auth_hmacsha512256_final(&state, proof.bytes);
    bytes_free(&text);
    return proof;
}

bool cpace_take_share(Cpace *cpace, const uint8_t share[KEY_BYTES]) {
    Key point;
    bool is_usable = crypto_scalarmult_ristretto255(point.bytes, cpace->scalar.bytes, share) == 0;
    sodium_memzero(&cpace->scalar, sizeof cpace->scalar);
    if (!is_usable) {
        return false;
    }
    uint8_t key[crypto_hash_sha512_BYTES];
    Bytes text = {0};
    bytes_put_string(&text, KEY_LABEL);
    put_field(&text, cpace->handshake_hash.bytes, KEY_BYTES);
    put_field(&text, point.bytes, KEY_BYTES);
    put_share(&text, cpace->initiator ? cpace->share.bytes : share);
    put_share(&text, cpace->initiator ? share : cpace->share.bytes);
    hash_and_wipe(&text, key);

    bytes_append(&text, PROOF_LABEL, strlen(PROOF_LABEL));
    bytes_append(&text, cpace->handshake_hash.bytes, KEY_BYTES);
    bytes_append(&text, key, sizeof key);
    hash_and_wipe(&text, key);
    cpace->proof = proof_of(key, cpace->share.bytes);
    cpace->expected_proof = proof_of(key, share);
    return true;
}

bool cpace_accepts(const Cpace *cpace, const uint8_t proof[KEY_BYTES]) {
    return sodium_memcmp(cpace->expected_proof.bytes, proof, KEY_BYTES) == 0;
}
