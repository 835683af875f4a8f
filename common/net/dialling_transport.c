#include "net/dialling_transport.h"

#include "base/alloc.h"
#include "system/text.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Transport transport;
    Transport *inner;
    Dial *dial;
    void *context;
    Text address;
    bool wants_connection;
    bool has_reached_internet;
    // This guards the rest.
    pthread_mutex_t lock;
    Text wanted;
} Dialling;

static Text wanted_address(Dialling *dialling) {
    pthread_mutex_lock(&dialling->lock);
    Text wanted = dialling->wanted;
    pthread_mutex_unlock(&dialling->lock);
    return wanted;
}

// Looking a name up can be slow, so it waits for this call.
static bool dialling_poll(Transport *self, Nanos now, PeerEvent *event) {
    Dialling *dialling = (Dialling *)self;
    if (dialling->wants_connection) {
        dialling->wants_connection = false;
        Text wanted = wanted_address(dialling);
        Transport *fresh = dialling->dial(dialling->context, wanted.text);
        if (!fresh) {
            dialling->inner->close(dialling->inner, 0);
            *event = (PeerEvent){.type = PEER_LOST};
            return true;
        }
        dialling->inner->destroy(dialling->inner);
        dialling->inner = fresh;
        dialling->address = wanted;
        fresh->connect(fresh);
    }
    bool has_event = dialling->inner->poll(dialling->inner, now, event);
    if (has_event && event->type == PEER_CONNECTED && host_is_public(event->address)) {
        dialling->has_reached_internet = true;
    }
    return has_event;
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
    dialling->wants_connection = strcmp(wanted_address(dialling).text, dialling->address.text) != 0;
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
    *dialling = (Dialling){.transport = {.peer_capacity = 1,
                                         .poll = dialling_poll,
                                         .send = dialling_send,
                                         .backlog = transport_no_backlog,
                                         .admit = transport_ignore_peer,
                                         .close = dialling_close,
                                         .connect = dialling_connect,
                                         .flush = dialling_flush,
                                         .destroy = dialling_destroy},
                           .inner = first,
                           .dial = dial,
                           .context = context};
    pthread_mutex_init(&dialling->lock, NULL);
    return &dialling->transport;
}

bool dialling_transport_must_be_public(const Transport *transport, const char *address) {
    return address[0] && ((const Dialling *)transport)->has_reached_internet;
}

void dialling_transport_aim(Transport *transport, const char *address) {
    Dialling *dialling = (Dialling *)transport;
    pthread_mutex_lock(&dialling->lock);
    dialling->wanted = text_of("%s", address);
    pthread_mutex_unlock(&dialling->lock);
}
