#include "net/dialling_transport.h"

#include "base/alloc.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Transport transport;
    Transport *inner;
    Dial *dial;
    void *context;
    Error address;
    bool wants_connection;
    // Guards the rest.
    pthread_mutex_t lock;
    Error aim;
} Dialling;

static Error aim_of(Dialling *dialling) {
    pthread_mutex_lock(&dialling->lock);
    Error aim = dialling->aim;
    pthread_mutex_unlock(&dialling->lock);
    return aim;
}

// Looking a name up can be slow, so it waits for this call.
static bool dialling_poll(Transport *self, Nanos now, PeerEvent *event) {
    Dialling *dialling = (Dialling *)self;
    if (dialling->wants_connection) {
        dialling->wants_connection = false;
        Error aim = aim_of(dialling);
        Transport *fresh = dialling->dial(dialling->context, aim.text);
        if (!fresh) {
            dialling->inner->close(dialling->inner, 0);
            *event = (PeerEvent){PEER_LOST};
            return true;
        }
        dialling->inner->destroy(dialling->inner);
        dialling->inner = fresh;
        dialling->address = aim;
        fresh->connect(fresh);
    }
    return dialling->inner->poll(dialling->inner, now, event);
}

static void dialling_send(Transport *self, int peer, Channel channel, Payload payload) {
    Transport *inner = ((Dialling *)self)->inner;
    inner->send(inner, peer, channel, payload);
}

static void dialling_close(Transport *self, int peer) {
    Dialling *dialling = (Dialling *)self;
    dialling->wants_connection = false;
    dialling->inner->close(dialling->inner, peer);
}

static void dialling_connect(Transport *self) {
    Dialling *dialling = (Dialling *)self;
    dialling->wants_connection = strcmp(aim_of(dialling).text, dialling->address.text) != 0;
    if (!dialling->wants_connection) {
        dialling->inner->connect(dialling->inner);
    }
}

static void dialling_flush(Transport *self) {
    Transport *inner = ((Dialling *)self)->inner;
    inner->flush(inner);
}

static void dialling_destroy(Transport *self) {
    Dialling *dialling = (Dialling *)self;
    dialling->inner->destroy(dialling->inner);
    pthread_mutex_destroy(&dialling->lock);
    free(dialling);
}

Transport *dialling_transport(Transport *first, Dial *dial, void *context) {
    Dialling *dialling = alloc_zeroed(1, sizeof *dialling);
    *dialling =
        (Dialling){{1, dialling_poll, dialling_send, transport_no_backlog, transport_ignore_peer,
                    dialling_close, dialling_connect, dialling_flush, dialling_destroy},
                   first,
                   dial,
                   context};
    pthread_mutex_init(&dialling->lock, NULL);
    return &dialling->transport;
}

void dialling_transport_aim(Transport *transport, const char *address) {
    Dialling *dialling = (Dialling *)transport;
    pthread_mutex_lock(&dialling->lock);
    error_format(&dialling->aim, "%s", address);
    pthread_mutex_unlock(&dialling->lock);
}
