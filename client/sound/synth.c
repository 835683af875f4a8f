#include "sound/synth.h"

#include <math.h>

enum { HALF_OF_PARTIALS = MOST_PARTIALS / 2, HIGHEST_HERTZ = 16000 };
// A partial is dropped at this level, which is 80 dB below full scale.
static const float FAINTEST = 1e-4f;
// A grain of noise keeps this share of its level at each sample, and so lasts about 2 ms.
static const float GRAIN_DECAY = 0.99f;
// This takes the hiss above about 7 kHz off the noise.
static const float NOISE_SMOOTHING = 0.6f;

static Oscillator oscillator_of(Partial partial, float note_hertz) {
    double angle = 2 * M_PI * (double)(note_hertz * partial.ratio) / SAMPLE_RATE;
    double kept = exp(-1 / ((double)partial.decay * SAMPLE_RATE));
    return (Oscillator){.weights = {2 * kept * cos(angle), -kept * kept},
                        .before = -(double)partial.level * sin(angle) / kept};
}

static void start_partials(Voice *voice) {
    const Note *note = &voice->note;
    float hertz = 440 * exp2f((float)(note->pitch - 69) / 12);
    for (int i = 0; i < MOST_PARTIALS; i++) {
        Partial partial = TIMBRES[note->instrument].partials[i];
        float level = partial.level * note->gain;
        if (level > FAINTEST && hertz * partial.ratio < HIGHEST_HERTZ) {
            voice->oscillators[i] = oscillator_of(partial, hertz);
            float *lifetime = &voice->lifetimes[i / HALF_OF_PARTIALS];
            *lifetime = fmaxf(*lifetime, partial.decay * logf(level / FAINTEST));
        }
    }
}

void synth_play(Synth *synth, Note note) {
    if (synth->voice_count == MOST_VOICES || note.gain <= FAINTEST) {
        return;
    }
    float angle = (note.pan + 1) * (float)M_PI_4;
    Voice *voice = &synth->voices[synth->voice_count++];
    *voice = (Voice){.note = note,
                     .age = -note.delay,
                     .gains = {note.gain * cosf(angle), note.gain * sinf(angle)}};
    start_partials(voice);
}

void synth_damp(Synth *synth) {
    for (Voice *voice = synth->voices; voice < synth->voices + synth->voice_count; voice++) {
        if (instrument_has_pitch(voice->note.instrument)) {
            voice->note.seconds = fminf(voice->note.seconds, voice->age);
        }
    }
}

static inline double oscillator_next(Oscillator *wave) {
    double next = wave->weights[0] * wave->last + wave->weights[1] * wave->before;
    wave->before = wave->last;
    wave->last = next;
    return next;
}

// Three at once stay in registers, and each works while the others wait for their last result.
static void add_three_partials(Oscillator *three, float *out) {
    Oscillator low = three[0];
    Oscillator middle = three[1];
    Oscillator high = three[2];
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        out[i] +=
            (float)(oscillator_next(&low) + oscillator_next(&middle) + oscillator_next(&high));
    }
    three[0] = low;
    three[1] = middle;
    three[2] = high;
}

// The result is from -1 to 1.
static float random_sample(Random *random) {
    return (float)random_below(random, 1 << 16) / (1 << 15) - 1;
}

static float glide(const float ends[2], float progress) {
    return ends[0] * powf(ends[1] / ends[0], progress);
}

// The filter is a state-variable filter, integrated by the trapezium rule.
static void add_noise(Voice *voice, Random *random, float *out) {
    const Noise *noise = &TIMBRES[voice->note.instrument].noise;
    float progress = fminf(voice->age / voice->note.seconds, 1);
    float rate = tanf((float)M_PI * glide(noise->hertz, progress) / SAMPLE_RATE);
    float feedback = 1 / (1 + rate * (rate + noise->width));
    // A narrow or low band lets less of the noise through, and this makes up for it.
    float gain = sqrtf(noise->width / rate);
    float grain_step = noise->grains[0] > 0 ? glide(noise->grains, progress) / SAMPLE_RATE : 0;
    NoiseState state = voice->noise;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        float input = random_sample(random);
        if (grain_step > 0) {
            state.until_grain -= grain_step;
            if (state.until_grain <= 0) {
                state.until_grain = 1 + noise->disorder * random_sample(random);
                state.grain_level = 1 + 0.8f * noise->disorder * random_sample(random);
            }
            state.grain_level *= GRAIN_DECAY;
            input *= state.grain_level;
        }
        float band = feedback * (state.band + rate * (input - state.low));
        state.band = 2 * band - state.band;
        state.low += 2 * rate * band;
        state.smoothed += NOISE_SMOOTHING * (band - state.smoothed);
        out[i] += gain * state.smoothed;
    }
    voice->noise = state;
}

static float envelope_of(const Voice *voice) {
    const Timbre *timbre = &TIMBRES[voice->note.instrument];
    float risen = fminf(voice->age / timbre->attack, 1);
    float left = 1 - fminf(fmaxf(voice->age - voice->note.seconds, 0) / timbre->release, 1);
    return risen * risen * (3 - 2 * risen) * left * left;
}

// This returns whether the voice has more to play.
static bool add_voice(Voice *voice, Random *random, float *out) {
    voice->age += BLOCK_SECONDS;
    if (voice->age <= 0) {
        return true;
    }
    float wave[BLOCK_FRAMES] = {0};
    bool has_pitch = instrument_has_pitch(voice->note.instrument);
    if (!has_pitch) {
        add_noise(voice, random, wave);
    }
    for (int half = 0; half < 2; half++) {
        if (voice->age < voice->lifetimes[half]) {
            add_three_partials(voice->oscillators + half * HALF_OF_PARTIALS, wave);
        }
    }
    float from = voice->envelope;
    voice->envelope = envelope_of(voice);
    float slope = (voice->envelope - from) / BLOCK_FRAMES;
    float left = voice->gains[0];
    float right = voice->gains[1];
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        float sample = wave[i] * (from + slope * (float)i);
        out[2 * i] += left * sample;
        out[2 * i + 1] += right * sample;
    }
    if (has_pitch && voice->age >= fmaxf(voice->lifetimes[0], voice->lifetimes[1])) {
        return false;
    }
    return voice->age < voice->note.seconds + TIMBRES[voice->note.instrument].release;
}

void synth_add_block(Synth *synth, float out[BLOCK_SAMPLES]) {
    for (int i = synth->voice_count - 1; i >= 0; i--) {
        if (!add_voice(&synth->voices[i], &synth->random, out)) {
            synth->voices[i] = synth->voices[--synth->voice_count];
        }
    }
}
