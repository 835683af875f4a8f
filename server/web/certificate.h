// A certificate and its key, kept for as long as any connection uses them.
#pragma once

#include "base/error.h"

#include <gnutls/gnutls.h>
#include <stdatomic.h>

typedef struct {
    atomic_int holders;
    gnutls_certificate_credentials_t credentials;
} Certificate;

// Both are in PEM. The caller holds the result, which is NULL on failure.
Certificate *certificate_create(const char *chain, const char *private_key, Error *error);
// Both take NULL too.
Certificate *certificate_hold(Certificate *certificate);
void certificate_release(Certificate *certificate);
