// The browser's own WebSocket, with the messages of websocket/stream.h.
#include "connection/network.h"

#include "base/alloc.h"
#include "browser/imports.h"
#include "net/event_queue.h"
#include "system/text.h"
#include "system/translate.h"

#include <emscripten/websocket.h>
#include <stdlib.h>
#include <string.h>

enum {
    NORMAL_CLOSURE = 1000,
    RECONNECTING = 4000,
    READY_STATE_OPEN = 1,
    MOST_WAITING_BYTES = 16 << 20
};

typedef struct {
    Transport transport;
    Text url;
    // The socket is 0 while there is none.
    EMSCRIPTEN_WEBSOCKET_T socket;
    bool is_open;
    EventQueue events;
    Bytes message;
} WebSocket;

static EM_BOOL note_open(int type, const EmscriptenWebSocketOpenEvent *event, void *data) {
    (void)type;
    (void)event;
    WebSocket *web = data;
    web->is_open = true;
    event_queue_add(&web->events, &(PeerEvent){.type = PEER_CONNECTED});
    page_note_message();
    return true;
}

static EM_BOOL note_message(int type, const EmscriptenWebSocketMessageEvent *event, void *data) {
    (void)type;
    WebSocket *web = data;
    if (event->numBytes > 0 && event->data[0] < CHANNEL_COUNT &&
        web->events.waiting.size < MOST_WAITING_BYTES) {
        event_queue_add(&web->events,
                        &(PeerEvent){.type = PEER_MESSAGE,
                                     .channel = (Channel)event->data[0],
                                     .payload = {event->data + 1, event->numBytes - 1},
                                     .arrived = clock_now()});
    }
    page_note_message();
    return true;
}

static EM_BOOL note_close(int type, const EmscriptenWebSocketCloseEvent *event, void *data) {
    (void)type;
    (void)event;
    WebSocket *web = data;
    web->is_open = false;
    event_queue_add(&web->events, &(PeerEvent){.type = PEER_LOST});
    return true;
}

static bool web_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    return event_queue_take(&((WebSocket *)self)->events, event);
}

static void web_send(Transport *self, int peer, Channel channel, Payload payload) {
    (void)peer;
    WebSocket *web = (WebSocket *)self;
    unsigned short state = 0;
    if (web->is_open && emscripten_websocket_get_ready_state(web->socket, &state) == 0 &&
        state == READY_STATE_OPEN) {
        web->message.size = 0;
        bytes_put_fixed(&web->message, channel, 1);
        bytes_append(&web->message, payload.data, payload.size);
        emscripten_websocket_send_binary(web->socket, web->message.data, web->message.size);
    }
}

// Any other code than the normal one has the server keep the seat.
static void close_socket(WebSocket *web, unsigned short code) {
    if (web->socket) {
        emscripten_websocket_close(web->socket, code, "");
        emscripten_websocket_delete(web->socket);
    }
    web->socket = 0;
    web->is_open = false;
    event_queue_clear(&web->events);
}

static void web_close(Transport *self, int peer) {
    (void)peer;
    close_socket((WebSocket *)self, NORMAL_CLOSURE);
}

static void web_connect(Transport *self) {
    WebSocket *web = (WebSocket *)self;
    close_socket(web, RECONNECTING);
    web->socket = page_open_socket(&(EmscriptenWebSocketCreateAttributes){.url = web->url.text});
    if (!web->socket) {
        event_queue_add(&web->events, &(PeerEvent){.type = PEER_LOST});
        return;
    }
    emscripten_websocket_set_onopen_callback(web->socket, web, note_open);
    emscripten_websocket_set_onmessage_callback(web->socket, web, note_message);
    emscripten_websocket_set_onclose_callback(web->socket, web, note_close);
}

static void web_destroy(Transport *self) {
    WebSocket *web = (WebSocket *)self;
    web_close(self, 0);
    event_queue_free(&web->events);
    bytes_free(&web->message);
    free(web);
}

Transport *network_dial(const ServerLink *link, Error *error) {
    bool is_loopback = strcmp(link->host, "localhost") == 0 || strcmp(link->host, "127.0.0.1") == 0;
    if (page_is_secure() && !link->is_secure && !is_loopback) {
        error_format(
            error,
            _("A secure page can join only wss:// addresses. Open %s in your browser instead."),
            server_link_url(link, "http").text);
        return NULL;
    }
    WebSocket *web = alloc_zeroed(1, sizeof *web);
    web->transport = (Transport){
        .peer_capacity = 1,
        .poll = web_poll,
        .send = web_send,
        .backlog = transport_no_backlog,
        .admit = transport_ignore_peer,
        .close = web_close,
        .connect = web_connect,
        .flush = transport_do_nothing,
        .destroy = web_destroy,
    };
    web->url = server_link_url(link, "ws");
    return &web->transport;
}

bool network_listen(FriendsListener *listener, ServerSettings *settings, Error *error) {
    (void)listener;
    (void)settings;
    return FAIL(error, _("A page cannot take connections. Choose Host a game instead."));
}

void network_publish(const FriendsListener *listener, const ServerStatus *status) {
    (void)listener;
    (void)status;
}
