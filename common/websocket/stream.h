// One WebSocket after its handshake, as bytes in and out. Each message is a channel's number and a
// transport's payload.
#pragma once

#include "net/event_queue.h"

#include <wslay/wslay.h>

// With room for the envelope.
enum { STREAM_MOST_MESSAGE_BYTES = 1200, STREAM_MOST_OUTGOING_BYTES = 256 << 10 };

// Stays at one address while it is open.
typedef struct {
    wslay_event_context_ptr frames;
    bool is_server;
    // Where messages go, and under which number. NULL drops them.
    EventQueue *events;
    int peer;
    // For the owner to write to the socket, and drop from the front.
    Bytes outgoing;
    // The socket would not take it all.
    bool is_stalled;
    // The other side closed it for good, and not because its page went away.
    bool was_left;

    Reader incoming;
    bool is_broken;
    Nanos now;
    Nanos frames_paid_until;
} WebSocketStream;

void stream_open(WebSocketStream *stream, bool is_server, EventQueue *events, int peer);
// Takes one that was never opened, if it is all {0}.
void stream_free(WebSocketStream *stream);

// Returns false once the other side has closed it, or has broken a rule or a limit.
bool stream_receive(WebSocketStream *stream, Payload bytes, Nanos now);
// A fast message is dropped while the socket is stalled, since the next one supersedes it.
void stream_send(WebSocketStream *stream, Channel channel, Payload payload);
void stream_send_close(WebSocketStream *stream);

typedef struct {
    char text[32];
} HandshakeKey;

// What a server answers to a client's Sec-WebSocket-Key.
HandshakeKey stream_accept_key(const char *key);
