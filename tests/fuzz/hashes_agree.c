// A hostile server can work out the right hash, and a fuzzer cannot. So the fuzz targets are
// linked with these in place of the real functions: every snapshot's hash is 0, and a frame's is
// not looked at.
#include "rules/match.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker sets the names.
uint32_t __wrap_match_hash(const Match *match);
bool __wrap_match_apply_frame(Match *match, const Frame *frame);

uint32_t __wrap_match_hash(const Match *match) {
    (void)match;
    return 0;
}

bool __wrap_match_apply_frame(Match *match, const Frame *frame) {
    for (int i = 0; i < frame->count; i++) {
        if (!match_apply_event(match, &frame->events[i])) {
            return false;
        }
    }
    match_play_tick(match);
    return true;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
