#include "websocket/websocket_transport.h"

#include "base/alloc.h"
#include "system/translate.h"
#include "websocket/stream.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWER_BYTES = 16 << 10, SWITCHING_PROTOCOLS = 101, FIRST_SERVER_FAULT = 500 };

typedef enum { CLOSED, CONNECTING, AWAITING_ANSWER, OPEN } State;

typedef struct {
    Transport transport;
    const WebTarget *target;
    WebTarget own_target;
    State state;
    ClientSocket socket;
    WebSocketStream stream;
    HandshakeKey accept;
    Bytes incoming;
    EventQueue events;
    Error refusal;
    int64_t received;
    int64_t sent;
} WebSocket;

static void hang_up(WebSocket *web) {
    client_socket_close(&web->socket);
    stream_free(&web->stream);
    web->incoming.size = 0;
    web->state = CLOSED;
}

static void end(WebSocket *web, PeerEventType how) {
    hang_up(web);
    event_queue_add(
        &web->events,
        &(PeerEvent){.type = how, .cause = how == PEER_REFUSED ? web->refusal.text : NULL});
}

static void send_request(WebSocket *web) {
    const ServerLink *link = &web->target->link;
    uint8_t nonce[16];
    HandshakeKey key;
    randombytes_buf(nonce, sizeof nonce);
    sodium_bin2base64(key.text, sizeof key.text, nonce, sizeof nonce,
                      sodium_base64_VARIANT_ORIGINAL);
    web->accept = stream_accept_key(key.text);
    stream_open(&web->stream, false, &web->events, 0);
    bytes_print(&web->stream.outgoing,
                "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: "
                "Upgrade\r\nSec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n\r\n",
                link->path[0] ? link->path : "/", server_link_authority(link).text, key.text);
    web->state = AWAITING_ANSWER;
}

SocketState websocket_read_answer(Bytes *bytes, const char *accept_key, Error *refusal) {
    const uint8_t *end = bytes->size ? memmem(bytes->data, bytes->size, "\r\n\r\n", 4) : NULL;
    if (!end && bytes->size <= MOST_ANSWER_BYTES) {
        return SOCKET_WAITING;
    }
    char first_line[16] = "";
    size_t size = end ? (size_t)(end - bytes->data) + 4 : 0;
    memcpy(first_line, bytes->data, size < sizeof first_line ? size : sizeof first_line - 1);
    long status = strncmp(first_line, "HTTP/1.", 7) == 0 ? strtol(first_line + 8, NULL, 10) : 0;
    bool accepted =
        status == SWITCHING_PROTOCOLS && memmem(bytes->data, size, accept_key, strlen(accept_key));
    bytes_drop_front(bytes, size);
    // A proxy answers so while the server behind it restarts, which is worth another try.
    *refusal = (Error){0};
    if (status < FIRST_SERVER_FAULT) {
        error_format(refusal,
                     _("What answered there is not a Snakefold server, or a proxy does not pass "
                       "WebSockets on (HTTP status %ld)."),
                     status);
    }
    return accepted ? SOCKET_READY : SOCKET_FAILED;
}

static void web_flush(Transport *self) {
    WebSocket *web = (WebSocket *)self;
    Bytes *outgoing = &web->stream.outgoing;
    size_t before = outgoing->size;
    // A connection that has ended shows that when it is read, after its last messages.
    if (web->state >= AWAITING_ANSWER) {
        client_socket_write(&web->socket, outgoing);
    }
    web->sent += (int64_t)(before - outgoing->size);
    web->stream.is_stalled = outgoing->size > 0;
}

static void advance_connection(WebSocket *web) {
    SocketState state = client_socket_advance(&web->socket);
    if (state == SOCKET_READY) {
        send_request(web);
        web_flush(&web->transport);
    } else if (state != SOCKET_WAITING) {
        error_format(&web->refusal,
                     _("The server's certificate is not one that this computer trusts."));
        end(web, state == SOCKET_UNTRUSTED ? PEER_REFUSED : PEER_LOST);
    }
}

static void receive(WebSocket *web, Nanos now) {
    size_t before = web->incoming.size;
    bool is_open = client_socket_read(&web->socket, &web->incoming);
    web->received += (int64_t)(web->incoming.size - before);
    SocketState answer =
        web->state == OPEN ? SOCKET_READY
                           : websocket_read_answer(&web->incoming, web->accept.text, &web->refusal);
    if (answer == SOCKET_FAILED) {
        end(web, web->refusal.text[0] ? PEER_REFUSED : PEER_LOST);
        return;
    }
    if (answer == SOCKET_READY && web->state != OPEN) {
        web->state = OPEN;
        Host address = host_from_socket_address(web->socket.address->ai_addr);
        event_queue_add(&web->events, &(PeerEvent){.type = PEER_CONNECTED, .address = address});
    }
    if (web->state == OPEN && web->incoming.size > 0) {
        if (!stream_receive(&web->stream, (Payload){web->incoming.data, web->incoming.size}, now)) {
            is_open = false;
        }
        web->incoming.size = 0;
    }
    if (!is_open) {
        end(web, web->stream.was_left ? PEER_LEFT : PEER_LOST);
    }
}

static bool web_poll(Transport *self, Nanos now, PeerEvent *event) {
    WebSocket *web = (WebSocket *)self;
    if (event_queue_take(&web->events, event)) {
        return true;
    }
    if (web->state == CONNECTING) {
        advance_connection(web);
    } else if (web->state != CLOSED) {
        receive(web, now);
    }
    return event_queue_take(&web->events, event);
}

static void web_send(Transport *self, int peer, Channel channel, Payload payload) {
    (void)peer;
    WebSocket *web = (WebSocket *)self;
    if (web->state == OPEN) {
        stream_send(&web->stream, channel, payload);
    }
}

static void web_close(Transport *self, int peer) {
    (void)peer;
    WebSocket *web = (WebSocket *)self;
    if (web->state == OPEN) {
        stream_send_close(&web->stream);
        web_flush(self);
        // Closing with anything unread would reset the connection, and lose that.
        client_socket_read(&web->socket, &web->incoming);
    }
    hang_up(web);
    event_queue_clear(&web->events);
}

static void web_connect(Transport *self) {
    WebSocket *web = (WebSocket *)self;
    hang_up(web);
    event_queue_clear(&web->events);
    client_socket_connect(&web->socket, web->target);
    web->state = CONNECTING;
}

static void web_destroy(Transport *self) {
    WebSocket *web = (WebSocket *)self;
    web_close(self, 0);
    event_queue_free(&web->events);
    bytes_free(&web->incoming);
    web_target_free(&web->own_target);
    free(web);
}

Transport *websocket_transport_to(const WebTarget *target) {
    WebSocket *web = alloc_zeroed(1, sizeof *web);
    *web = (WebSocket){.transport = {.peer_capacity = 1,
                                     .poll = web_poll,
                                     .send = web_send,
                                     .backlog = transport_no_backlog,
                                     .admit = transport_ignore_peer,
                                     .close = web_close,
                                     .connect = web_connect,
                                     .flush = web_flush,
                                     .destroy = web_destroy},
                       .target = target,
                       .socket = {.descriptor = -1}};
    return &web->transport;
}

Transport *websocket_transport_dial(const ServerLink *link, Error *error) {
    WebSocket *web = (WebSocket *)websocket_transport_to(NULL);
    web->target = &web->own_target;
    if (!web_target_find(&web->own_target, link, error)) {
        web_destroy(&web->transport);
        return NULL;
    }
    return &web->transport;
}

int websocket_transport_socket(const Transport *transport) {
    return ((const WebSocket *)transport)->socket.descriptor;
}

void websocket_transport_count_bytes(const Transport *transport, int64_t *received, int64_t *sent) {
    *received = ((const WebSocket *)transport)->received;
    *sent = ((const WebSocket *)transport)->sent;
}
