#include "web/tls_relay.h"

#include "base/alloc.h"
#include "websocket/client_socket.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <unistd.h>

static gnutls_datum_t datum_of(const char *text) {
    return (gnutls_datum_t){(unsigned char *)text, (unsigned)strlen(text)};
}

Certificate *certificate_create(const char *chain, const char *private_key, Error *error) {
    Certificate *certificate = certificate_hold(alloc_zeroed(1, sizeof *certificate));
    gnutls_datum_t texts[] = {datum_of(chain), datum_of(private_key)};
    gnutls_certificate_allocate_credentials(&certificate->credentials);
    int fault = gnutls_certificate_set_x509_key_mem(certificate->credentials, &texts[0], &texts[1],
                                                    GNUTLS_X509_FMT_PEM);
    if (fault < 0) {
        error_format(error, "%s", gnutls_strerror(fault));
        certificate_release(certificate);
        return NULL;
    }
    return certificate;
}

Certificate *certificate_hold(Certificate *certificate) {
    if (certificate) {
        certificate->holders++;
    }
    return certificate;
}

void certificate_release(Certificate *certificate) {
    if (certificate && --certificate->holders == 0) {
        gnutls_certificate_free_credentials(certificate->credentials);
        free(certificate);
    }
}

// The buffer is small, so that a stalled player soon shows as one on the plain side.
enum { PLAIN_BUFFER_BYTES = 16 << 10 };

typedef struct Pair {
    ClientSocket secure;
    ClientSocket plain;
    Certificate *certificate;
    bool has_shaken_hands;
    Bytes inward;
    Bytes outward;
    LIST_ENTRY(Pair) links;
} Pair;

struct TlsRelay {
    int listener;
    TakeConnection *take;
    void *context;
    int events;
    int stop;
    pthread_t thread;
    LIST_HEAD(, Pair) pairs;
};

static void watch(const TlsRelay *relay, int descriptor, void *owner) {
    epoll_ctl(relay->events, EPOLL_CTL_ADD, descriptor,
              &(struct epoll_event){EPOLLIN | EPOLLOUT | EPOLLET, {owner}});
}

static void close_pair(Pair *pair) {
    client_socket_close(&pair->secure);
    client_socket_close(&pair->plain);
    certificate_release(pair->certificate);
    bytes_free(&pair->inward);
    bytes_free(&pair->outward);
    free(pair);
}

// This returns whether another may be waiting.
static bool accept_one(TlsRelay *relay) {
    struct sockaddr_storage sender;
    socklen_t size = sizeof sender;
    int secure =
        accept4(relay->listener, (struct sockaddr *)&sender, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (secure < 0) {
        return errno == ECONNABORTED;
    }
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends);
    setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &(int){PLAIN_BUFFER_BYTES}, sizeof(int));
    Pair *pair = alloc_zeroed(1, sizeof *pair);
    *pair = (Pair){.secure = {.descriptor = secure}, .plain = {.descriptor = ends[0]}};
    if (ends[1] >= 0) {
        pair->certificate = relay->take(relay->context, ends[1], (struct sockaddr *)&sender, size);
    }
    if (!pair->certificate) {
        close_pair(pair);
        return true;
    }
    gnutls_init(&pair->secure.tls, GNUTLS_SERVER | GNUTLS_NONBLOCK | GNUTLS_NO_SIGNAL);
    gnutls_set_default_priority_append(pair->secure.tls, "-VERS-TLS1.0:-VERS-TLS1.1", NULL, 0);
    gnutls_credentials_set(pair->secure.tls, GNUTLS_CRD_CERTIFICATE,
                           pair->certificate->credentials);
    gnutls_transport_set_int(pair->secure.tls, secure);
    LIST_INSERT_HEAD(&relay->pairs, pair, links);
    watch(relay, secure, pair);
    watch(relay, ends[0], pair);
    return true;
}

// This goes on until either side has to wait. It returns false once either has ended.
static bool pass_on(ClientSocket *from, ClientSocket *to, Bytes *bytes) {
    while (client_socket_write(to, bytes)) {
        if (bytes->size > 0) {
            return true;
        }
        bool is_open = client_socket_read(from, bytes);
        if (bytes->size == 0) {
            return is_open;
        }
    }
    return false;
}

static bool serve(Pair *pair, uint32_t events) {
    if (!pair->has_shaken_hands) {
        int result = gnutls_handshake(pair->secure.tls);
        if (result != 0) {
            return !gnutls_error_is_fatal(result) && !(events & EPOLLHUP);
        }
        pair->has_shaken_hands = true;
    }
    return pass_on(&pair->plain, &pair->secure, &pair->outward) &&
           pass_on(&pair->secure, &pair->plain, &pair->inward);
}

// This takes one event at a time, since the next may be about a pair that this one closes.
static void *run(void *data) {
    TlsRelay *relay = data;
    for (;;) {
        struct epoll_event event;
        if (epoll_wait(relay->events, &event, 1, -1) != 1 || event.data.ptr == relay) {
            while (accept_one(relay)) {
            }
            continue;
        }
        Pair *pair = event.data.ptr;
        // Only the request to stop has no owner.
        if (!pair) {
            return NULL;
        }
        if (!serve(pair, event.events)) {
            LIST_REMOVE(pair, links);
            close_pair(pair);
        }
    }
}

TlsRelay *tls_relay_start(int listener, TakeConnection *take, void *context) {
    TlsRelay *relay = alloc_zeroed(1, sizeof *relay);
    *relay = (TlsRelay){.listener = listener,
                        .take = take,
                        .context = context,
                        .events = epoll_create1(EPOLL_CLOEXEC),
                        .stop = eventfd(0, EFD_CLOEXEC)};
    watch(relay, listener, relay);
    epoll_ctl(relay->events, EPOLL_CTL_ADD, relay->stop, &(struct epoll_event){EPOLLIN});
    if (pthread_create(&relay->thread, NULL, run, relay) != 0) {
        abort();
    }
    return relay;
}

void tls_relay_stop(TlsRelay *relay) {
    if (!relay) {
        return;
    }
    eventfd_write(relay->stop, 1);
    pthread_join(relay->thread, NULL);
    for (Pair *pair = LIST_FIRST(&relay->pairs), *next = NULL; pair; pair = next) {
        next = LIST_NEXT(pair, links);
        close_pair(pair);
    }
    close(relay->stop);
    close(relay->events);
    close(relay->listener);
    free(relay);
}
