#include "render/quality.h"

Quality quality_of(QualityLevel level) {
    static const Quality LEVELS[] = {
        [QUALITY_LOW] = {.most_rows = 432,
                         .samples = 1,
                         .floor_quads_per_cell = 1,
                         .tube_spans = 3,
                         .tube_sides = 6,
                         .sphere_sides = 8,
                         .screen_seconds = 0.12f,
                         .sky_sides = 30,
                         .star_count = 900,
                         .glow_seconds = 0.03f},
        [QUALITY_MEDIUM] = {.most_rows = 1080,
                            .samples = 1,
                            .floor_quads_per_cell = 2,
                            .tube_spans = 3,
                            .tube_sides = 8,
                            .sphere_sides = 12,
                            .screen_seconds = 0.06f,
                            .sky_sides = 45,
                            .star_count = 1600},
        [QUALITY_HIGH] = {.most_rows = 4320,
                          .samples = 4,
                          .fine_filtering = true,
                          .floor_quads_per_cell = 4,
                          .tube_spans = 6,
                          .tube_sides = 16,
                          .sphere_sides = 24,
                          .sky_sides = 60,
                          .star_count = 2400},
    };
    return LEVELS[level];
}
