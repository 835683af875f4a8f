// Writes sound to a WAV file, in 16-bit stereo.
#pragma once

#include "system/files.h"

#include <stdio.h>

// This starts as {0}, and borrows the path.
typedef struct {
    const char *path;
    FILE *file;
    int64_t frames;
} WavFile;

// This sets any earlier file aside.
bool wav_file_open(WavFile *wav, const char *path, Error *error);
// The samples are from -1 to 1. After each call the file is whole, so a run that is cut short keeps
// what it has made. It fails once the file would pass the format's 4 GiB, which is over six hours.
bool wav_file_append(WavFile *wav, const float *samples, int frames, Error *error);
// This does nothing if the file is not open.
void wav_file_close(WavFile *wav);
