// A transport has connections that carry small messages, as bytes. The same server and client run
// on every kind.
#pragma once

#include "base/bytes.h"
#include "net/host.h"
#include "net/keys.h"
#include "system/clock.h"

typedef enum {
    // A message arrives in order, and is sent again until it does.
    CHANNEL_RELIABLE,
    // A message is sent once, and never waits behind the other channel.
    CHANNEL_FAST,
    CHANNEL_COUNT,
} Channel;

typedef enum {
    PEER_CONNECTED,
    PEER_MESSAGE,
    // These three end a connection. The other side closed it; or it broke; or, for a client, the
    // server failed the handshake, and trying again will not help.
    PEER_LEFT,
    PEER_LOST,
    PEER_REFUSED,
} PeerEventType;

typedef struct {
    PeerEventType type;
    // This is below the transport's `peer_capacity`. A client's only peer is 0.
    int peer;
    // This is for PEER_CONNECTED.
    Host address;
    // These are for PEER_CONNECTED, on a secure transport. The hash is the same at both ends, and
    // belongs to no other connection.
    Key key;
    Key handshake_hash;
    // For PEER_REFUSED, this is a sentence for the player.
    const char *cause;
    // These are for PEER_MESSAGE. The data is good until the next poll.
    Channel channel;
    Payload payload;
    // This is when it came, if it has waited in a queue since, or else 0.
    Nanos arrived;
} PeerEvent;

// These count payloads since a transport was made.
typedef struct {
    int64_t bytes_in;
    int64_t bytes_out;
    int64_t datagrams_in;
    int64_t datagrams_out;
    // These were malformed, from no known peer, or over a limit.
    int64_t datagrams_refused;
} Traffic;

typedef struct Transport Transport;
struct Transport {
    int peer_capacity;
    // This never waits. It returns false when there is nothing more for now.
    bool (*poll)(Transport *self, Nanos now, PeerEvent *event);
    void (*send)(Transport *self, int peer, Channel channel, Payload payload);
    // This returns the reliable bytes that the peer has not yet acknowledged.
    size_t (*backlog)(Transport *self, int peer);
    // A server calls this when the peer has logged in, after which its slot cannot be given away.
    void (*admit)(Transport *self, int peer);
    // This ends the connection once what was sent has arrived. The peer raises no more events.
    void (*close)(Transport *self, int peer);
    // A client calls this to drop any connection and start a new one.
    void (*connect)(Transport *self);
    // This puts what was sent on the wire.
    void (*flush)(Transport *self);
    void (*destroy)(Transport *self);
    // Polling sets this when so much is arriving that the next poll should come soon, or some will
    // be lost.
    bool flooded;
};

static inline void transport_send(Transport *transport, int peer, bool reliable,
                                  const Bytes *message) {
    transport->send(transport, peer, reliable ? CHANNEL_RELIABLE : CHANNEL_FAST,
                    (Payload){message->data, message->size});
}

// This waits, and ignores what comes, so that what was sent last can arrive.
void transport_linger(Transport *transport);

// These are for a transport that has nothing to do in one of its functions.
size_t transport_no_backlog(Transport *self, int peer);
void transport_ignore_peer(Transport *self, int peer);
void transport_do_nothing(Transport *self);
