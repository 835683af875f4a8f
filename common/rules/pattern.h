// The pattern on a snake, which with its colour tells it from the others.
#pragma once

#include "rules/achievements.h"
#include "rules/frame.h"

// A snake with no skin has a plain pattern, which goes with its colour. The skins' come after
// those.
enum { PLAIN_PATTERNS = 6, PATTERN_COUNT = PLAIN_PATTERNS + ACHIEVEMENT_COUNT };

static inline int pattern_of(const Profile *profile) {
    if (profile->skin > 0 && profile->skin < SKIN_COUNT) {
        return PLAIN_PATTERNS + profile->skin - 1;
    }
    return profile->colour % PLAIN_PATTERNS;
}
