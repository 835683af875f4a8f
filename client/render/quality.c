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
                         .marks_per_cell = 8,
                         .inset_size = 256,
                         .marks_seconds = 0.03f},
        [QUALITY_MEDIUM] = {.most_rows = 1080,
                            .samples = 1,
                            .floor_quads_per_cell = 2,
                            .tube_spans = 3,
                            .tube_sides = 8,
                            .sphere_sides = 12,
                            .screen_seconds = 0.06f,
                            .marks_per_cell = 16,
                            .inset_size = 384},
        [QUALITY_HIGH] = {.most_rows = 4320,
                          .samples = 4,
                          .floor_quads_per_cell = 4,
                          .tube_spans = 6,
                          .tube_sides = 16,
                          .sphere_sides = 24,
                          .marks_per_cell = 24,
                          .inset_size = 512},
    };
    return LEVELS[level];
}
