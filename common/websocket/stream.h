// A stream is one WebSocket after its handshake, as bytes in and out. Each message is a channel's
// number and a transport's payload.
#pragma once

#include "net/event_queue.h"

#include <wslay/wslay.h>

// A message's limit leaves room for the envelope.
enum { STREAM_MOST_MESSAGE_BYTES = 1200, STREAM_MOST_OUTGOING_BYTES = 256 << 10 };

// A stream stays at one address while it is open.
typedef struct {
    wslay_event_context_ptr frames;
    bool is_server;
    // Messages go to this queue, under this number. With NULL they are dropped.
    EventQueue *events;
    int peer;
    // The owner writes these to the socket, and drops them from the front.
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
// This takes one that was never opened, if it is all {0}.
void stream_free(WebSocketStream *stream);

// This returns false once the other side has closed it, or has broken a rule or a limit.
bool stream_receive(WebSocketStream *stream, Payload bytes, Nanos now);
// A fast message is dropped while the socket is stalled, since the next one supersedes it.
void stream_send(WebSocketStream *stream, Channel channel, Payload payload);
void stream_send_close(WebSocketStream *stream);

typedef struct {
    char text[32];
} HandshakeKey;

// This returns what a server answers to a client's Sec-WebSocket-Key.
HandshakeKey stream_accept_key(const char *key);
