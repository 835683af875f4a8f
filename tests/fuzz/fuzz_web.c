// What is parsed on the way to a WebSocket, and on one.
#include "harness/script.h"
#include "web/static_files.h"
#include "web/web_settings.h"
#include "websocket/stream.h"
#include "websocket/websocket_transport.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void read_frames(bool is_server, const uint8_t *data, size_t size) {
    EventQueue events = {0};
    WebSocketStream stream;
    stream_open(&stream, is_server, &events, 0);
    if (stream_receive(&stream, (Payload){data, size / 2}, 0)) {
        stream_receive(&stream, (Payload){data + size / 2, size - size / 2}, 0);
    }
    for (PeerEvent event; event_queue_take(&events, &event);) {
        assert(event.channel < CHANNEL_COUNT && event.payload.size < STREAM_MOST_MESSAGE_BYTES);
    }
    stream_free(&stream);
    event_queue_free(&events);
}

static void read_text(const char *text) {
    Error error;
    ServerLink link;
    // A link's parts go into a request's header.
    assert(!server_link_parse(text, 1, &link, &error) ||
           !strpbrk(server_link_url(&link, "ws").text, "\r\n "));
    Proxies proxies;
    proxies_parse(&proxies, text, &error);
    proxies_parse(&proxies, "127.0.0.0/8", &error);
    proxies_find_client(&proxies, host_loopback(), text);
    Host stranger = host_from_ipv4(9);
    assert(host_equals(proxies_find_client(&proxies, stranger, text), stranger));
    Path path;
    assert(!static_files_find("bin", text, &path) || strstr(path.text, "/bin/"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    if (!keys_start(&error)) {
        abort();
    }
    read_frames(true, data, size);
    read_frames(false, data, size);
    Bytes copy = {0};
    bytes_append(&copy, data, size);
    bytes_put_fixed(&copy, 0, 1);
    read_text((const char *)copy.data);
    websocket_read_answer(&copy, "key", &error);
    bytes_free(&copy);
    return 0;
}
