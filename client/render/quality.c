#include "render/quality.h"

Quality quality_of(QualityLevel level) {
    static const Quality LEVELS[] = {
        [QUALITY_LOW] = {432, 1, false, 1, 3, 6, 8, 0.12f, 30, 900, 0.03f},
        [QUALITY_MEDIUM] = {1080, 1, false, 2, 3, 8, 12, 0.06f, 45, 1600},
        [QUALITY_HIGH] = {4320, 4, true, 4, 6, 16, 24, 0, 60, 2400},
    };
    return LEVELS[level];
}
