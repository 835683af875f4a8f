// Messages from up to four clients, into the real server.
#include "harness/small_server.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SmallServer small;
    small_server_start(&small, (Payload){data, size}, size);
    while (!script_is_over(&small.script)) {
        small_server_update(&small);
    }
    small_server_stop(&small);
    return 0;
}
