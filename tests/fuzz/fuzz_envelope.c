// What arrives before anyone has proved who they are: raw datagrams, status answers and handshakes.
#include "harness/script.h"
#include "net/secure_transport.h"
#include "protocol/status.h"
#include "udp/datagram.h"

#include <assert.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    if (!keys_start(&error)) {
        abort();
    }
    int peer = 0;
    uint32_t token = 0;
    ServerStatus status;
    datagram_classify((Payload){data, size}, &peer);
    status_decode_query((Payload){data, size}, &token);
    status_decode_answer((Payload){data, size}, &token, &status);

    const KeyPair keys = {{{1}}, {{2}}};
    for (int client = 0; client < 2; client++) {
        ScriptTransport script = script_transport(data, size < 400 ? size : 400, 1);
        Transport *secure =
            client ? secure_transport_for_client(&script.transport, &keys, (KeyCheck){0})
                   : secure_transport_for_server(&script.transport, &keys);
        for (PeerEvent event; !script_is_over(&script);) {
            // No script knows the keys, so none gets through.
            bool heard = secure->poll(secure, 0, &event);
            assert(!heard || (event.type != PEER_CONNECTED && event.type != PEER_MESSAGE));
        }
        secure->destroy(secure);
    }
    return 0;
}
