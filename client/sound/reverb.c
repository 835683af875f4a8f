#include "sound/reverb.h"

// These are primes, so that the echoes seldom coincide.
static const int DELAYS[REVERB_LINES] = {1123, 1381, 1693, 1999, 2371, 2789, 3251, 3779};
// Each echo keeps this much, which gives a tail of about a second and a half.
static const float FEEDBACK = 0.8f;
// Each echo loses what is above about 4 kHz, and the bass below about 200 Hz stays out of the room.
static const float MUFFLING = 0.45f;
static const float RUMBLE_RATE = 0.026f;
static const float LEVEL = 0.055f;

void reverb_add_block(Reverb *reverb, float samples[BLOCK_SAMPLES]) {
    for (float *frame = samples; frame < samples + BLOCK_SAMPLES; frame += 2) {
        float input = frame[0] + frame[1];
        reverb->rumble += RUMBLE_RATE * (input - reverb->rumble);
        input = LEVEL * (input - reverb->rumble);
        float *echoes = reverb->muffled;
        float sum = 0;
        for (int line = 0; line < REVERB_LINES; line++) {
            int then = (reverb->position - DELAYS[line]) & (REVERB_FRAMES - 1);
            echoes[line] += MUFFLING * (reverb->history[then][line] - echoes[line]);
            sum += echoes[line];
        }
        // A Householder reflection shares each echo among all the lines, and adds no energy.
        float shared = input - FEEDBACK * sum * 2 / REVERB_LINES;
        for (int line = 0; line < REVERB_LINES; line++) {
            reverb->history[reverb->position][line] =
                shared + FEEDBACK * echoes[(line + 3) % REVERB_LINES];
        }
        reverb->position = (reverb->position + 1) & (REVERB_FRAMES - 1);
        frame[0] += echoes[0] - echoes[3] + echoes[4] - echoes[7];
        frame[1] += echoes[1] - echoes[2] + echoes[5] - echoes[6];
    }
}
