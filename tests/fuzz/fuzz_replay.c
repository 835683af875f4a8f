// Replay files: opening, playing and seeking.
#include "harness/script.h"
#include "replay/playback.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes file = {0};
    bytes_append(&file, data, size);
    Playback playback;
    Error error;
    if (playback_open(&playback, &file, &error)) {
        playback_step(&playback);
        playback_seek(&playback, playback.length - 1);
        playback_step(&playback);
    }
    playback_free(&playback);
    return 0;
}
