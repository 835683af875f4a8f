// Noise_XX_25519_ChaChaPoly_SHA256, from revision 34 of the Noise specification:
//   -> e      <- e, ee, s, es      -> s, se
#pragma once

#include "base/bytes.h"
#include "net/keys.h"

enum { NOISE_TAG_BYTES = 16, NOISE_MESSAGES = 3 };

typedef struct {
    bool initiator;
    // This is how many of the three messages have been written or read.
    int messages;
    Key chain;
    Key transcript;
    Key cipher;
    uint64_t nonce;
    KeyPair own;
    KeyPair ephemeral;
    // This is known to the initiator after the second message, and to the responder after the
    // third.
    Key remote;
    Key remote_ephemeral;
} Handshake;

void handshake_start(Handshake *handshake, bool initiator, const KeyPair *own, const void *prologue,
                     size_t prologue_size);
// The two sides take turns to call these. Payloads are empty. After false the handshake is dead.
bool handshake_write(Handshake *handshake, Bytes *out);
bool handshake_read(Handshake *handshake, Reader *message);
// Call this after the third message. It wipes the handshake.
void handshake_split(Handshake *handshake, Key *sending, Key *receiving);

// Both append to `out`. A nonce is never used twice with one key.
void noise_seal(const Key *key, uint64_t nonce, const Key *context, const uint8_t *plain,
                size_t size, Bytes *out);
bool noise_open(const Key *key, uint64_t nonce, const Key *context, const uint8_t *sealed,
                size_t size, Bytes *out);
