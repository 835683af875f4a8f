#include "net/background_transport.h"

#include "base/alloc.h"
#include "net/event_queue.h"

#include <pthread.h>
#include <stdlib.h>

#define POLL_INTERVAL (2 * MILLISECOND)
#define KEEP_ALIVE_INTERVAL (400 * MILLISECOND)
// An owner who leaves this much unread has hung, and the connection is left to time out.
enum { MOST_WAITING_BYTES = 32 << 20 };

typedef enum { REQUEST_NONE, REQUEST_CONNECT, REQUEST_CLOSE } Request;

typedef struct {
    Transport transport;
    pthread_t thread;
    bool needs_handshake_hash;

    // The lock guards these. It is not held while the inner transport is polled, which can be slow.
    pthread_mutex_t lock;
    pthread_cond_t wake;
    EventQueue incoming;
    EventQueue outgoing;
    // Until the thread has acted on it, what arrives belongs to the connection before.
    Request request;
    bool stopping;

    // Only the thread uses the rest.
    Transport *inner;
    bool connected;
    Bytes keep_alive;
    // This is 0 until the owner has spoken on this connection.
    Nanos last_sent;
} Background;

static void send_waiting(Background *background, Nanos now) {
    Transport *inner = background->inner;
    if (background->request != REQUEST_NONE) {
        if (background->request == REQUEST_CONNECT) {
            inner->connect(inner);
        } else {
            inner->close(inner, 0);
        }
        background->request = REQUEST_NONE;
        background->connected = false;
        background->last_sent = 0;
    }
    PeerEvent next;
    while (background->connected && event_queue_take(&background->outgoing, &next)) {
        inner->send(inner, 0, next.channel, next.payload);
        background->last_sent = now;
    }
    if (background->connected && background->last_sent &&
        now - background->last_sent > KEEP_ALIVE_INTERVAL) {
        transport_send(inner, 0, true, &background->keep_alive);
        background->last_sent = now;
    }
    inner->flush(inner);
}

static bool receive_one(Background *background) {
    pthread_mutex_unlock(&background->lock);
    PeerEvent event;
    bool any = background->inner->poll(background->inner, clock_now(), &event);
    pthread_mutex_lock(&background->lock);
    if (any && event.type != PEER_MESSAGE) {
        background->connected = event.type == PEER_CONNECTED;
    }
    bool is_news = any && (event.type != PEER_CONNECTED || background->needs_handshake_hash);
    if (is_news && background->request == REQUEST_NONE) {
        event.arrived = clock_now();
        event_queue_add(&background->incoming, &event);
    }
    return any;
}

static void *serve(void *data) {
    Background *background = data;
    pthread_mutex_lock(&background->lock);
    while (!background->stopping) {
        // There is an end to it, or a local server that is overloaded would never hear the player.
        Nanos until = clock_now() + POLL_INTERVAL;
        while (clock_now() < until && background->incoming.waiting.size < MOST_WAITING_BYTES &&
               receive_one(background)) {
        }
        send_waiting(background, clock_now());
        struct timespec deadline = clock_timespec(until);
        pthread_cond_timedwait(&background->wake, &background->lock, &deadline);
    }
    send_waiting(background, clock_now());
    pthread_mutex_unlock(&background->lock);
    return NULL;
}

static bool background_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    Background *background = (Background *)self;
    pthread_mutex_lock(&background->lock);
    bool any = event_queue_take(&background->incoming, event);
    pthread_mutex_unlock(&background->lock);
    return any;
}

static void background_send(Transport *self, int peer, Channel channel, Payload payload) {
    Background *background = (Background *)self;
    pthread_mutex_lock(&background->lock);
    event_queue_add(
        &background->outgoing,
        &(PeerEvent){.type = PEER_MESSAGE, .peer = peer, .channel = channel, .payload = payload});
    pthread_mutex_unlock(&background->lock);
}

static void start_afresh(Background *background, Request request) {
    pthread_mutex_lock(&background->lock);
    background->request = request;
    event_queue_clear(&background->incoming);
    event_queue_clear(&background->outgoing);
    if (request == REQUEST_CONNECT && !background->needs_handshake_hash) {
        event_queue_add(&background->incoming, &(PeerEvent){.type = PEER_CONNECTED});
    }
    pthread_mutex_unlock(&background->lock);
}

static void background_close(Transport *self, int peer) {
    (void)peer;
    start_afresh((Background *)self, REQUEST_CLOSE);
}

static void background_connect(Transport *self) {
    start_afresh((Background *)self, REQUEST_CONNECT);
}

static void background_flush(Transport *self) {
    pthread_cond_signal(&((Background *)self)->wake);
}

static void background_destroy(Transport *self) {
    Background *background = (Background *)self;
    pthread_mutex_lock(&background->lock);
    background->stopping = true;
    pthread_mutex_unlock(&background->lock);
    background_flush(self);
    pthread_join(background->thread, NULL);
    background->inner->destroy(background->inner);
    pthread_cond_destroy(&background->wake);
    pthread_mutex_destroy(&background->lock);
    event_queue_free(&background->incoming);
    event_queue_free(&background->outgoing);
    bytes_free(&background->keep_alive);
    free(background);
}

Transport *background_transport(Transport *inner, const Bytes *keep_alive,
                                bool needs_handshake_hash) {
    Background *background = alloc_zeroed(1, sizeof *background);
    background->transport = (Transport){.peer_capacity = 1,
                                        .poll = background_poll,
                                        .send = background_send,
                                        .backlog = transport_no_backlog,
                                        .admit = transport_ignore_peer,
                                        .close = background_close,
                                        .connect = background_connect,
                                        .flush = background_flush,
                                        .destroy = background_destroy};
    background->inner = inner;
    background->needs_handshake_hash = needs_handshake_hash;
    bytes_append(&background->keep_alive, keep_alive->data, keep_alive->size);
    pthread_mutex_init(&background->lock, NULL);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&background->wake, &monotonic);
    if (pthread_create(&background->thread, NULL, serve, background) != 0) {
        abort();
    }
    return &background->transport;
}
