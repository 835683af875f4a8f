#include "websocket/stream.h"

#include "net/rate_limit.h"
#include "system/text.h"

#include <gnutls/crypto.h>
#include <sodium.h>
#include <string.h>

// Pings and empty fragments count too.
static const Rate FRAMES_FROM_CLIENT = {.interval = 2 * MILLISECOND, .burst = 1000};

static ssize_t read_bytes(wslay_event_context_ptr frames, uint8_t *out, size_t size, int flags,
                          void *data) {
    (void)flags;
    WebSocketStream *stream = data;
    if (size > stream->incoming.left) {
        size = stream->incoming.left;
    }
    if (size == 0 || stream->is_broken) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    reader_copy(&stream->incoming, out, size);
    return (ssize_t)size;
}

static ssize_t write_bytes(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size,
                           int flags, void *data) {
    (void)frames;
    (void)flags;
    bytes_append(&((WebSocketStream *)data)->outgoing, bytes, size);
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t size, void *data) {
    (void)frames;
    (void)data;
    randombytes_buf(mask, size);
    return 0;
}

static void count_frame(wslay_event_context_ptr frames,
                        const struct wslay_event_on_frame_recv_start_arg *frame, void *data) {
    (void)frames;
    (void)frame;
    WebSocketStream *stream = data;
    if (stream->is_server &&
        !rate_allows(FRAMES_FROM_CLIENT, &stream->frames_paid_until, stream->now)) {
        stream->is_broken = true;
    }
}

static void take_message(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *data) {
    (void)frames;
    WebSocketStream *stream = data;
    if (wslay_is_ctrl_frame(message->opcode)) {
        stream->was_left = message->opcode == WSLAY_CONNECTION_CLOSE &&
                           message->status_code == WSLAY_CODE_NORMAL_CLOSURE;
        return;
    }
    if (message->opcode != WSLAY_BINARY_FRAME || message->msg_length == 0 ||
        message->msg[0] >= CHANNEL_COUNT) {
        stream->is_broken = true;
    }
    if (!stream->is_broken && stream->events) {
        event_queue_add(stream->events,
                        &(PeerEvent){.type = PEER_MESSAGE,
                                     .peer = stream->peer,
                                     .channel = (Channel)message->msg[0],
                                     .payload = {message->msg + 1, message->msg_length - 1}});
    }
}

void stream_open(WebSocketStream *stream, bool is_server, EventQueue *events, int peer) {
    static const struct wslay_event_callbacks CALLBACKS = {.recv_callback = read_bytes,
                                                           .send_callback = write_bytes,
                                                           .genmask_callback = make_mask,
                                                           .on_frame_recv_start_callback =
                                                               count_frame,
                                                           .on_msg_recv_callback = take_message};
    *stream = (WebSocketStream){.is_server = is_server, .events = events, .peer = peer};
    int fault = is_server ? wslay_event_context_server_init(&stream->frames, &CALLBACKS, stream)
                          : wslay_event_context_client_init(&stream->frames, &CALLBACKS, stream);
    if (fault != 0) {
        abort();
    }
    wslay_event_config_set_max_recv_msg_length(stream->frames, STREAM_MOST_MESSAGE_BYTES);
}

void stream_free(WebSocketStream *stream) {
    wslay_event_context_free(stream->frames);
    bytes_free(&stream->outgoing);
    *stream = (WebSocketStream){0};
}

bool stream_receive(WebSocketStream *stream, Payload bytes, Nanos now) {
    stream->incoming = reader_of(bytes.data, bytes.size);
    stream->now = now;
    bool good = wslay_event_recv(stream->frames) == 0 && wslay_event_send(stream->frames) == 0;
    return good && !stream->is_broken && wslay_event_want_read(stream->frames) &&
           stream->outgoing.size <= STREAM_MOST_OUTGOING_BYTES;
}

void stream_send(WebSocketStream *stream, Channel channel, Payload payload) {
    uint8_t message[STREAM_MOST_MESSAGE_BYTES] = {(uint8_t)channel};
    if (payload.size < sizeof message && !(channel == CHANNEL_FAST && stream->is_stalled)) {
        memcpy(message + 1, payload.data, payload.size);
        wslay_event_queue_msg(stream->frames,
                              &(struct wslay_event_msg){.opcode = WSLAY_BINARY_FRAME,
                                                        .msg = message,
                                                        .msg_length = payload.size + 1});
        wslay_event_send(stream->frames);
    }
}

void stream_send_close(WebSocketStream *stream) {
    wslay_event_queue_close(stream->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    wslay_event_send(stream->frames);
}

HandshakeKey stream_accept_key(const char *key) {
    Text joined = text_of("%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    uint8_t digest[20];
    gnutls_hash_fast(GNUTLS_DIG_SHA1, joined.text, strlen(joined.text), digest);
    HandshakeKey accept;
    sodium_bin2base64(accept.text, sizeof accept.text, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return accept;
}
