// Saves a replay as pictures and sound, at an even pace however slowly they are made.
#pragma once

#include "screens/screen.h"
#include "sound/wav_file.h"

// Starts as {0}.
typedef struct {
    int pictures;
    WavFile sound;
} Film;

// Saves the next picture, and its sound. Returns false once the replay has ended, its first
// `most_seconds` are saved, the window is closed, or the context has a fault. A negative time is no
// limit.
bool film_step(Film *film, Context *context, Screen *replay, int most_seconds);
void film_close(Film *film);
