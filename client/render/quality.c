#include "render/quality.h"

Quality quality_of(QualityLevel level) {
    static const Quality LEVELS[] = {
        [QUALITY_LOW] = {432, 1, false, 1, 3, 6, 8, 0.12f},
        [QUALITY_MEDIUM] = {1080, 1, false, 2, 3, 8, 12, 0.06f},
        [QUALITY_HIGH] = {4320, 4, true, 4, 6, 16, 24},
    };
    return LEVELS[level];
}
