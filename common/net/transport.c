#include "net/transport.h"

void transport_send_message(Transport *transport, int peer, const Message *message,
                            Bytes *scratch) {
    bool fast = message->type == MESSAGE_INPUT || message->type == MESSAGE_FRAMES;
    message_encode(message, scratch);
    transport->send(transport, peer, fast ? CHANNEL_FAST : CHANNEL_RELIABLE,
                    (Payload){scratch->data, scratch->size});
}
