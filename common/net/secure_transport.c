#include "net/secure_transport.h"

#include "base/alloc.h"
#include "net/noise.h"
#include "system/translate.h"

#include <stdlib.h>

// This is the first byte that a client sends. It is in the prologue too, so it cannot be changed
// unseen.
enum { ENVELOPE_VERSION = 1, WINDOW = 64, CHANNEL_NONCE_SHIFT = 62 };
static const char PROLOGUE[] = "Snakefold envelope 1";
#define MOST_COUNTER (((int64_t)1 << CHANNEL_NONCE_SHIFT) - 1)

typedef enum { LINK_CLOSED, LINK_SHAKING_HANDS, LINK_SEALED } LinkState;

// This records the counters that have been accepted: none from `next` on, and of the 64 before it
// those whose bit is set, the latest lowest.
typedef struct {
    int64_t next;
    uint64_t seen;
} ReplayWindow;

typedef struct {
    LinkState state;
    Host address;
    Handshake handshake;
    Key sending;
    Key receiving;
    int64_t sent[CHANNEL_COUNT];
    ReplayWindow windows[CHANNEL_COUNT];
} SecureLink;

typedef struct {
    Transport transport;
    Transport *inner;
    bool client;
    KeyPair own;
    KeyCheck check;
    SecureLink *links;
    Bytes outgoing;
    Bytes incoming;
    Error refusal;
    // This is the first key that a client has accepted. A server that it is sent on to must have
    // the same.
    bool knows_server;
    Key server;
} Secure;

static bool window_is_open_to(const ReplayWindow *window, int64_t counter) {
    int64_t age = window->next - 1 - counter;
    return age < 0 || (age < WINDOW && !(window->seen >> age & 1));
}

static void window_record(ReplayWindow *window, int64_t counter) {
    if (counter >= window->next) {
        int64_t advance = counter + 1 - window->next;
        window->seen = advance < WINDOW ? window->seen << advance : 0;
        window->next = counter + 1;
    }
    window->seen |= 1ULL << (window->next - 1 - counter);
}

static uint64_t nonce_for(Channel channel, int64_t counter) {
    return (uint64_t)channel << CHANNEL_NONCE_SHIFT | (uint64_t)counter;
}

static void send_outgoing(Secure *secure, int peer, Channel channel) {
    secure->inner->send(secure->inner, peer, channel,
                        (Payload){secure->outgoing.data, secure->outgoing.size});
    secure->outgoing.size = 0;
}

static void secure_send(Transport *self, int peer, Channel channel, Payload payload) {
    Secure *secure = (Secure *)self;
    SecureLink *link = &secure->links[peer];
    if (link->state == LINK_SEALED) {
        int64_t counter = link->sent[channel]++;
        bytes_put_varint(&secure->outgoing, counter);
        noise_seal(&link->sending, nonce_for(channel, counter), NULL, payload.data, payload.size,
                   &secure->outgoing);
        send_outgoing(secure, peer, channel);
    }
}

static void secure_close(Transport *self, int peer) {
    Secure *secure = (Secure *)self;
    secure->links[peer] = (SecureLink){LINK_CLOSED};
    secure->inner->close(secure->inner, peer);
}

static void begin_handshake(Secure *secure, const PeerEvent *event) {
    SecureLink *link = &secure->links[event->peer];
    *link = (SecureLink){.state = LINK_SHAKING_HANDS, .address = event->address};
    handshake_start(&link->handshake, secure->client, &secure->own, PROLOGUE, sizeof PROLOGUE - 1);
    if (secure->client) {
        bytes_put_fixed(&secure->outgoing, ENVELOPE_VERSION, 1);
        handshake_write(&link->handshake, &secure->outgoing);
        send_outgoing(secure, event->peer, CHANNEL_RELIABLE);
    }
}

// A server that does not know the envelope answers with one byte: the one that it does know.
static bool agree_on_envelope(Secure *secure, int peer, Reader *message) {
    if (secure->client) {
        if (message->left == 1) {
            return FAIL(&secure->refusal, _("The server needs a different version of the game."));
        }
        return true;
    }
    if (secure->links[peer].handshake.messages > 0 ||
        reader_fixed(message, 1) == ENVELOPE_VERSION) {
        return true;
    }
    bytes_put_fixed(&secure->outgoing, ENVELOPE_VERSION, 1);
    send_outgoing(secure, peer, CHANNEL_RELIABLE);
    return false;
}

static bool continue_handshake(Secure *secure, const PeerEvent *event) {
    Handshake *handshake = &secure->links[event->peer].handshake;
    Reader message = reader_of(event->payload.data, event->payload.size);
    error_format(&secure->refusal,
                 _("The server did not prove who it is. It may not be Snakefold."));
    if (!agree_on_envelope(secure, event->peer, &message) || !handshake_read(handshake, &message)) {
        return false;
    }
    if (secure->check.accepts &&
        !secure->check.accepts(secure->check.context, &handshake->remote, &secure->refusal)) {
        return false;
    }
    if (secure->knows_server && !key_equals(&secure->server, &handshake->remote)) {
        return FAIL(
            &secure->refusal,
            _("The server that answered has another key than the one that this game joined."));
    }
    secure->knows_server = secure->client;
    secure->server = handshake->remote;
    if (handshake->messages == NOISE_MESSAGES) {
        return true;
    }
    if (!handshake_write(handshake, &secure->outgoing)) {
        secure->outgoing.size = 0;
        return false;
    }
    send_outgoing(secure, event->peer, CHANNEL_RELIABLE);
    return true;
}

// The functions below rewrite the event, and return whether to pass it on.

static bool take_handshake_message(Secure *secure, PeerEvent *event) {
    SecureLink *link = &secure->links[event->peer];
    if (event->channel != CHANNEL_RELIABLE) {
        return false;
    }
    if (!continue_handshake(secure, event)) {
        secure_close(&secure->transport, event->peer);
        *event =
            (PeerEvent){.type = PEER_REFUSED, .peer = event->peer, .cause = secure->refusal.text};
        return secure->client;
    }
    if (link->handshake.messages < NOISE_MESSAGES) {
        return false;
    }
    *event = (PeerEvent){.type = PEER_CONNECTED,
                         .peer = event->peer,
                         .address = link->address,
                         .key = link->handshake.remote,
                         .handshake_hash = link->handshake.transcript};
    handshake_split(&link->handshake, &link->sending, &link->receiving);
    link->state = LINK_SEALED;
    return true;
}

static bool take_sealed_message(Secure *secure, PeerEvent *event) {
    SecureLink *link = &secure->links[event->peer];
    ReplayWindow *window = &link->windows[event->channel];
    bool reliable = event->channel == CHANNEL_RELIABLE;
    Reader message = reader_of(event->payload.data, event->payload.size);
    int64_t counter = reader_varint(&message, MOST_COUNTER);
    secure->incoming.size = 0;
    bool is_expected = reliable ? counter == window->next : window_is_open_to(window, counter);
    if (!message.failed && is_expected &&
        noise_open(&link->receiving, nonce_for(event->channel, counter), NULL, message.data,
                   message.left, &secure->incoming)) {
        window_record(window, counter);
        event->payload = (Payload){secure->incoming.data, secure->incoming.size};
        return true;
    }
    // On the reliable channel a forgery has taken the place of a real message, which is now lost.
    if (reliable) {
        secure_close(&secure->transport, event->peer);
        *event = (PeerEvent){.type = PEER_LOST, .peer = event->peer};
    }
    return reliable;
}

static bool take_event(Secure *secure, PeerEvent *event) {
    SecureLink *link = &secure->links[event->peer];
    if (event->type == PEER_CONNECTED) {
        begin_handshake(secure, event);
        return false;
    }
    if (event->type != PEER_MESSAGE) {
        bool known = link->state == LINK_SEALED || secure->client;
        *link = (SecureLink){LINK_CLOSED};
        return known;
    }
    if (link->state == LINK_SHAKING_HANDS) {
        return take_handshake_message(secure, event);
    }
    return link->state == LINK_SEALED && take_sealed_message(secure, event);
}

static bool secure_poll(Transport *self, Nanos now, PeerEvent *event) {
    Secure *secure = (Secure *)self;
    while (secure->inner->poll(secure->inner, now, event)) {
        if (take_event(secure, event)) {
            return true;
        }
    }
    self->flooded = secure->inner->flooded;
    return false;
}

static size_t secure_backlog(Transport *self, int peer) {
    Transport *inner = ((Secure *)self)->inner;
    return inner->backlog(inner, peer);
}

static void secure_admit(Transport *self, int peer) {
    Transport *inner = ((Secure *)self)->inner;
    inner->admit(inner, peer);
}

static void secure_connect(Transport *self) {
    Secure *secure = (Secure *)self;
    secure->links[0] = (SecureLink){LINK_CLOSED};
    secure->inner->connect(secure->inner);
}

static void secure_flush(Transport *self) {
    Transport *inner = ((Secure *)self)->inner;
    inner->flush(inner);
}

static void secure_destroy(Transport *self) {
    Secure *secure = (Secure *)self;
    secure->inner->destroy(secure->inner);
    bytes_free(&secure->outgoing);
    bytes_free(&secure->incoming);
    free(secure->links);
    free(secure);
}

static Transport *wrap(Transport *inner, const KeyPair *own, bool client, KeyCheck check) {
    Secure *secure = alloc_zeroed(1, sizeof *secure);
    *secure = (Secure){.transport = {.peer_capacity = inner->peer_capacity,
                                     .poll = secure_poll,
                                     .send = secure_send,
                                     .backlog = secure_backlog,
                                     .admit = secure_admit,
                                     .close = secure_close,
                                     .connect = secure_connect,
                                     .flush = secure_flush,
                                     .destroy = secure_destroy},
                       .inner = inner,
                       .client = client,
                       .own = *own,
                       .check = check,
                       .links = alloc_zeroed((size_t)inner->peer_capacity, sizeof(SecureLink))};
    return &secure->transport;
}

Transport *secure_transport_for_server(Transport *inner, const KeyPair *own) {
    return wrap(inner, own, false, (KeyCheck){0});
}

Transport *secure_transport_for_client(Transport *inner, const KeyPair *own, KeyCheck check) {
    return wrap(inner, own, true, check);
}
