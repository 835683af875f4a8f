#include "sound/wav_file.h"

#include "sound/synth.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { HEADER_BYTES = 44, CHANNELS = 2, SAMPLE_BYTES = 2, FRAME_BYTES = CHANNELS * SAMPLE_BYTES };
enum { FORMAT_BYTES = 16, FORMAT_PCM = 1, MOST_FRAMES = (UINT32_MAX - HEADER_BYTES) / FRAME_BYTES };

// This frees the bytes.
static bool write_at(WavFile *wav, int64_t offset, Bytes *bytes, Error *error) {
    bool good = true;
    if (fseeko(wav->file, offset, SEEK_SET) != 0 ||
        fwrite(bytes->data, 1, bytes->size, wav->file) != bytes->size || fflush(wav->file) != 0) {
        good = FAIL(error, "cannot write %s: %s", wav->path, strerror(errno));
    }
    bytes_free(bytes);
    return good;
}

static bool write_header(WavFile *wav, Error *error) {
    Bytes header = {0};
    bytes_print(&header, "RIFF");
    bytes_put_fixed(&header, HEADER_BYTES - 8 + wav->frames * FRAME_BYTES, 4);
    bytes_print(&header, "WAVEfmt ");
    bytes_put_fixed(&header, FORMAT_BYTES, 4);
    bytes_put_fixed(&header, FORMAT_PCM, 2);
    bytes_put_fixed(&header, CHANNELS, 2);
    bytes_put_fixed(&header, SAMPLE_RATE, 4);
    bytes_put_fixed(&header, SAMPLE_RATE * FRAME_BYTES, 4);
    bytes_put_fixed(&header, FRAME_BYTES, 2);
    bytes_put_fixed(&header, 8 * SAMPLE_BYTES, 2);
    bytes_print(&header, "data");
    bytes_put_fixed(&header, wav->frames * FRAME_BYTES, 4);
    return write_at(wav, 0, &header, error);
}

bool wav_file_open(WavFile *wav, const char *path, Error *error) {
    if (!file_set_aside(path, error)) {
        return false;
    }
    *wav = (WavFile){.path = path, .file = fopen(path, "wbe")};
    if (!wav->file) {
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    return write_header(wav, error);
}

bool wav_file_append(WavFile *wav, const float *samples, int frames, Error *error) {
    if (wav->frames + frames > MOST_FRAMES) {
        return FAIL(error, "%s is full, since a WAV file holds at most 4 GiB", wav->path);
    }
    Bytes data = {0};
    for (int i = 0; i < CHANNELS * frames; i++) {
        bytes_put_fixed(&data, (uint16_t)lrintf(samples[i] * INT16_MAX), SAMPLE_BYTES);
    }
    if (!write_at(wav, HEADER_BYTES + wav->frames * FRAME_BYTES, &data, error)) {
        return false;
    }
    wav->frames += frames;
    return write_header(wav, error);
}

void wav_file_close(WavFile *wav) {
    if (wav->file) {
        fclose(wav->file);
    }
    *wav = (WavFile){0};
}
