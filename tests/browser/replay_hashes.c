// Prints the hash of the match after each frame of a replay, so that two builds can be compared.
#include "replay/playback.h"

#include <stdio.h>

int main(int argc, char **argv) {
    Playback playback;
    Error error = {"usage: replay_hashes FILE"};
    if (argc != 2 || !playback_load(&playback, argv[1], &error)) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    while (playback_step(&playback)) {
        printf("%08x\n", (unsigned)match_hash(&playback.replica.match));
    }
    bool is_whole = playback.ending != REPLAY_DIFFERS;
    playback_free(&playback);
    return !is_whole;
}
