#include "sound/instruments.h"

// High partials die first, as they do in a string or a bar. Two that are nearly in tune beat
// slowly, which keeps a long note alive.
// clang-format off
const Timbre TIMBRES[INSTRUMENT_COUNT] = {
    [INSTRUMENT_HARP] = {0.004f, 0.22f, {{1, 0.8f, 0.75f}, {2, 0.45f, 0.42f}, {3, 0.24f, 0.26f},
                                         {4, 0.12f, 0.16f}, {5.01f, 0.07f, 0.1f}, {6.02f, 0.04f, 0.07f}}},
    [INSTRUMENT_MARIMBA] = {0.003f, 0.22f, {{1, 1.2f, 0.42f}, {4, 0.3f, 0.08f}, {9.9f, 0.05f, 0.02f}}},
    [INSTRUMENT_CELESTA] = {0.003f, 0.25f, {{1, 0.72f, 1.1f}, {1.003f, 0.16f, 1.4f}, {2, 0.2f, 0.55f},
                                            {3, 0.05f, 0.25f}, {4, 0.13f, 0.2f}, {8, 0.025f, 0.06f}}},
    [INSTRUMENT_KALIMBA] = {0.003f, 0.22f, {{1, 1, 0.65f}, {2, 0.16f, 0.3f}, {3, 0.1f, 0.12f},
                                            {5.9f, 0.12f, 0.04f}}},
    [INSTRUMENT_FLUTE] = {0.05f, 0.16f, {{1, 0.64f, 3}, {1.007f, 0.06f, 6}, {2, 0.16f, 2},
                                         {3, 0.07f, 1.5f}, {4, 0.015f, 1}}},
    [INSTRUMENT_PAD] = {0.4f, 0.5f, {{0.9985f, 0.6f, 7}, {1.002f, 0.25f, 7}, {2.003f, 0.26f, 6},
                                     {1.996f, 0.14f, 6}, {3.002f, 0.1f, 4}, {3.995f, 0.05f, 3}}},
    // Its upper partials carry the line on a speaker that is too small for the lowest.
    [INSTRUMENT_BASS] = {0.008f, 0.08f, {{1, 0.85f, 1.4f}, {2, 0.5f, 0.7f}, {3, 0.22f, 0.4f},
                                         {4, 0.1f, 0.2f}, {5, 0.04f, 0.12f}}},
    [INSTRUMENT_DRUM] = {0.003f, 0.1f, {{1, 1, 0.06f}, {1.59f, 0.5f, 0.03f}, {2.3f, 0.35f, 0.018f}}},
    [INSTRUMENT_WOODBLOCK] = {0.002f, 0.06f, {{1, 1, 0.03f}, {2.76f, 0.3f, 0.01f}}},
    [INSTRUMENT_BRUSH] = {0.012f, 0.07f, .noise = {{5200, 6200}, 0.7f}},
    [INSTRUMENT_TAP] = {0.002f, 0.07f, .noise = {{2100, 1500}, 0.8f}},
    [INSTRUMENT_SWEEP_UP] = {0.12f, 0.16f, .noise = {{600, 3200}, 0.6f}},
    [INSTRUMENT_SWEEP_DOWN] = {0.05f, 0.14f, .noise = {{3600, 700}, 0.45f}},
    [INSTRUMENT_CREASE] = {0.03f, 0.25f, .noise = {{1100, 2600}, 1.1f, {110, 35}, 1}},
    [INSTRUMENT_ZIP] = {0.25f, 0.02f, .noise = {{1300, 3600}, 0.35f, {18, 130}, 0.08f}},
    [INSTRUMENT_TEAR] = {0.006f, 0.06f, .noise = {{1300, 4200}, 0.9f, {220, 700}, 1}},
    [INSTRUMENT_CRUMPLE] = {0.003f, 0.35f, .noise = {{2800, 700}, 1.2f, {420, 50}, 1}},
};
// clang-format on
