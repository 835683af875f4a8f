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

static void put_message(Bytes *out, CpaceMessage message) {
    put_field(out, message.share, KEY_BYTES);
    bytes_put_string(out, message.associated_data);
}

static void hash_and_wipe(Bytes *text, uint8_t hash[crypto_hash_sha512_BYTES]) {
    crypto_hash_sha512(hash, text->data, text->size);
    sodium_memzero(text->data, text->size);
    bytes_free(text);
}

Key cpace_generator(const char *password, const char *channel, Payload session) {
    // The padding gives the password the hash's first block to itself.
    static const uint8_t ZEROS[HASH_BLOCK_BYTES] = {0};
    Bytes text = {0};
    bytes_put_string(&text, SUITE);
    bytes_put_string(&text, password);
    put_field(&text, ZEROS, (size_t)max_int(HASH_BLOCK_BYTES - 1 - (int)text.size, 0));
    bytes_put_string(&text, channel);
    put_field(&text, session.data, session.size);
    uint8_t hash[crypto_hash_sha512_BYTES];
    hash_and_wipe(&text, hash);

    Key generator;
    crypto_core_ristretto255_from_hash(generator.bytes, hash);
    return generator;
}

void cpace_session_key(const Key *point, Payload session, CpaceMessage initiator,
                       CpaceMessage responder, uint8_t key[CPACE_KEY_BYTES]) {
    Bytes text = {0};
    bytes_put_string(&text, KEY_LABEL);
    put_field(&text, session.data, session.size);
    put_field(&text, point->bytes, KEY_BYTES);
    put_message(&text, initiator);
    put_message(&text, responder);
    hash_and_wipe(&text, key);
}

void cpace_start(Cpace *cpace, bool initiator, const char *password, const Key *handshake_hash) {
    *cpace = (Cpace){.initiator = initiator, .handshake_hash = *handshake_hash};
    Key generator = cpace_generator(password, CHANNEL, (Payload){handshake_hash->bytes, KEY_BYTES});
    crypto_core_ristretto255_scalar_random(cpace->scalar.bytes);
    // This fails only if the hash gave the neutral point, which the other side refuses as a share.
    if (crypto_scalarmult_ristretto255(cpace->share.bytes, cpace->scalar.bytes, generator.bytes) !=
        0) {
        cpace->share = (Key){0};
    }
}

static Key proof_of(const uint8_t key[CPACE_KEY_BYTES], CpaceMessage message) {
    Bytes text = {0};
    put_message(&text, message);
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
    CpaceMessage own = {cpace->share.bytes, ""};
    CpaceMessage other = {share, ""};
    uint8_t key[CPACE_KEY_BYTES];
    cpace_session_key(&point, (Payload){cpace->handshake_hash.bytes, KEY_BYTES},
                      cpace->initiator ? own : other, cpace->initiator ? other : own, key);
    Bytes text = {0};

    bytes_append(&text, PROOF_LABEL, strlen(PROOF_LABEL));
    bytes_append(&text, cpace->handshake_hash.bytes, KEY_BYTES);
    bytes_append(&text, key, sizeof key);
    hash_and_wipe(&text, key);
    cpace->proof = proof_of(key, own);
    cpace->expected_proof = proof_of(key, other);
    return true;
}

bool cpace_accepts(const Cpace *cpace, const uint8_t proof[KEY_BYTES]) {
    return sodium_memcmp(cpace->expected_proof.bytes, proof, KEY_BYTES) == 0;
}
