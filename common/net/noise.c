#include "net/noise.h"

#include <sodium.h>
#include <string.h>

// The name is exactly as long as a hash, so it is the first transcript as it stands.
static const char SUITE[KEY_BYTES + 1] = "Noise_XX_25519_ChaChaPoly_SHA256";

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(uint64_t counter) {
    Nonce nonce = {0};
    for (int i = 0; i < 8; i++) {
        nonce.bytes[4 + i] = (uint8_t)(counter >> (8 * i));
    }
    return nonce;
}

void noise_seal(const Key *key, uint64_t nonce, const Key *context, const uint8_t *plain,
                size_t size, Bytes *out) {
    crypto_aead_chacha20poly1305_ietf_encrypt(bytes_extend(out, size + NOISE_TAG_BYTES), NULL,
                                              plain, size, context ? context->bytes : NULL,
                                              context ? KEY_BYTES : 0, NULL, nonce_of(nonce).bytes,
                                              key->bytes);
}

bool noise_open(const Key *key, uint64_t nonce, const Key *context, const uint8_t *sealed,
                size_t size, Bytes *out) {
    return size >= NOISE_TAG_BYTES &&
           crypto_aead_chacha20poly1305_ietf_decrypt(
               bytes_extend(out, size - NOISE_TAG_BYTES), NULL, NULL, sealed, size,
               context ? context->bytes : NULL, context ? KEY_BYTES : 0, nonce_of(nonce).bytes,
               key->bytes) == 0;
}

static void mix_hash(Handshake *handshake, const uint8_t *data, size_t size) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, handshake->transcript.bytes, KEY_BYTES);
    crypto_hash_sha256_update(&state, data, size);
    crypto_hash_sha256_final(&state, handshake->transcript.bytes);
}

// This is HKDF, with two outputs.
static void derive(Key chain, const uint8_t *input, size_t size, Key *first, Key *second) {
    Key extracted;
    uint8_t block[KEY_BYTES + 1] = {1};
    crypto_auth_hmacsha256(extracted.bytes, input, size, chain.bytes);
    crypto_auth_hmacsha256(first->bytes, block, 1, extracted.bytes);
    memcpy(block, first->bytes, KEY_BYTES);
    block[KEY_BYTES] = 2;
    crypto_auth_hmacsha256(second->bytes, block, sizeof block, extracted.bytes);
}

// This fails on a key of low order, which would make the shared secret public.
static bool mix_secret(Handshake *handshake, const KeyPair *own, const Key *remote) {
    Key shared;
    if (crypto_scalarmult(shared.bytes, own->secret.bytes, remote->bytes) != 0) {
        return false;
    }
    derive(handshake->chain, shared.bytes, KEY_BYTES, &handshake->chain, &handshake->cipher);
    handshake->nonce = 0;
    return true;
}

static void write_sealed(Handshake *handshake, const uint8_t *plain, size_t size, Bytes *out) {
    size_t start = out->size;
    noise_seal(&handshake->cipher, handshake->nonce++, &handshake->transcript, plain, size, out);
    mix_hash(handshake, out->data + start, out->size - start);
}

// This reads a key, or an empty payload if `key` is NULL.
static bool read_sealed(Handshake *handshake, Reader *message, Key *key) {
    size_t size = (key ? KEY_BYTES : 0) + NOISE_TAG_BYTES;
    const uint8_t *sealed = reader_take(message, size);
    Bytes plain = {0};
    bool good = sealed && noise_open(&handshake->cipher, handshake->nonce++, &handshake->transcript,
                                     sealed, size, &plain);
    if (good) {
        mix_hash(handshake, sealed, size);
    }
    if (good && key) {
        memcpy(key->bytes, plain.data, KEY_BYTES);
    }
    bytes_free(&plain);
    return good;
}

void handshake_start(Handshake *handshake, bool initiator, const KeyPair *own, const void *prologue,
                     size_t prologue_size) {
    *handshake = (Handshake){.initiator = initiator, .own = *own};
    memcpy(handshake->transcript.bytes, SUITE, KEY_BYTES);
    handshake->chain = handshake->transcript;
    mix_hash(handshake, prologue, prologue_size);
}

bool handshake_write(Handshake *handshake, Bytes *out) {
    int message = ++handshake->messages;
    if (message < NOISE_MESSAGES) {
        handshake->ephemeral = key_pair_generate();
        bytes_append(out, handshake->ephemeral.public.bytes, KEY_BYTES);
        mix_hash(handshake, handshake->ephemeral.public.bytes, KEY_BYTES);
    }
    if (message == 1) {
        mix_hash(handshake, (const uint8_t *)"", 0);
        return true;
    }
    if (message == 2 &&
        !mix_secret(handshake, &handshake->ephemeral, &handshake->remote_ephemeral)) {
        return false;
    }
    write_sealed(handshake, handshake->own.public.bytes, KEY_BYTES, out);
    if (!mix_secret(handshake, &handshake->own, &handshake->remote_ephemeral)) {
        return false;
    }
    write_sealed(handshake, (const uint8_t *)"", 0, out);
    return true;
}

bool handshake_read(Handshake *handshake, Reader *message) {
    int number = ++handshake->messages;
    if (number < NOISE_MESSAGES) {
        reader_copy(message, handshake->remote_ephemeral.bytes, KEY_BYTES);
        mix_hash(handshake, handshake->remote_ephemeral.bytes, KEY_BYTES);
    }
    if (number == 1) {
        mix_hash(handshake, (const uint8_t *)"", 0);
        return reader_finished(message);
    }
    if (number == 2 &&
        !mix_secret(handshake, &handshake->ephemeral, &handshake->remote_ephemeral)) {
        return false;
    }
    return read_sealed(handshake, message, &handshake->remote) &&
           mix_secret(handshake, &handshake->ephemeral, &handshake->remote) &&
           read_sealed(handshake, message, NULL) && reader_finished(message);
}

void handshake_split(Handshake *handshake, Key *sending, Key *receiving) {
    derive(handshake->chain, (const uint8_t *)"", 0, handshake->initiator ? sending : receiving,
           handshake->initiator ? receiving : sending);
    sodium_memzero(handshake, sizeof *handshake);
}
