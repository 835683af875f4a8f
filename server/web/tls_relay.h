// The relay is a thread that ends TLS, and passes each connection on as a plain socket.
// libmicrohttpd has TLS of its own, but some of its versions then relay a WebSocket four bytes at a
// time.
#pragma once

#include "base/error.h"

#include <gnutls/gnutls.h>
#include <stdatomic.h>
#include <sys/socket.h>

typedef struct {
    atomic_int holders;
    gnutls_certificate_credentials_t credentials;
} Certificate;

// Both are in PEM. The caller holds the result, which is NULL on failure.
Certificate *certificate_create(const char *chain, const char *private_key, Error *error);
// Both take NULL too.
Certificate *certificate_hold(Certificate *certificate);
void certificate_release(Certificate *certificate);

typedef struct TlsRelay TlsRelay;

// This takes over the socket, whose end is also the connection's. It returns the certificate to
// show, held, or NULL to refuse. It runs on the relay's thread.
typedef Certificate *TakeConnection(void *context, int socket, const struct sockaddr *sender,
                                    socklen_t size);

// This takes over the listener.
TlsRelay *tls_relay_start(int listener, TakeConnection *take, void *context);
// This takes NULL too.
void tls_relay_stop(TlsRelay *relay);
