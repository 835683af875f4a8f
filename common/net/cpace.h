// With CPace, two sides learn whether they have the same password, and nothing else about it. This
// is the suite for ristretto255 and SHA-512 from the CFRG's draft, with key confirmation.
//
// Each side sends a share and then a proof. Whoever lacks the password can try one guess in each
// exchange, and cannot try others later against what was sent.
#pragma once

#include "base/bytes.h"
#include "net/keys.h"

typedef struct {
    bool initiator;
    Key handshake_hash;
    Key scalar;
    // These two go to the other side.
    Key share;
    Key proof;
    Key expected_proof;
} Cpace;

// This makes the share. The hash ties the exchange to one connection, so it cannot be passed on.
void cpace_start(Cpace *cpace, bool initiator, const char *password, const Key *handshake_hash);
// This makes the proofs. It returns false if the other side's share is not a usable point.
bool cpace_take_share(Cpace *cpace, const uint8_t share[KEY_BYTES]);
// Call this only once cpace_take_share has succeeded.
bool cpace_accepts(const Cpace *cpace, const uint8_t proof[KEY_BYTES]);

// These are the draft's two derivations, with the inputs that its test vectors vary.

enum { CPACE_KEY_BYTES = 64 };

typedef struct {
    const uint8_t *share;
    const char *associated_data;
} CpaceMessage;

Key cpace_generator(const char *password, const char *channel, Payload session);
// `point` is one side's share times the other's scalar.
void cpace_session_key(const Key *point, Payload session, CpaceMessage initiator,
                       CpaceMessage responder, uint8_t key[CPACE_KEY_BYTES]);
