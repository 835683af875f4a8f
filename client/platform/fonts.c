#include "platform/fonts.h"

#include "base/alloc.h"
#include "base/bytes.h"
#include "system/text.h"

#include <stdlib.h>
#include <string.h>

static FcFontSet *sort_fonts(FcConfig *config, const char *name) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *fonts = FcFontSort(config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    return fonts ? fonts : FcFontSetCreate();
}

Fonts *fonts_create(Gpu *gpu, Error *error) {
    if (TTF_Init() != 0) {
        error_format(error, "cannot draw text: %s", TTF_GetError());
        return NULL;
    }
    Fonts *fonts = alloc_zeroed(1, sizeof *fonts);
    fonts->gpu = gpu;
    fonts->config = FcInitLoadConfigAndFonts();
    fonts->candidates[0] = sort_fonts(fonts->config, "sans-serif:scalable=true");
    fonts->candidates[1] = sort_fonts(fonts->config, "sans-serif:bold:scalable=true");
    if (!fonts_line(fonts, "A", 12, false)->texture) {
        error_format(error, "no usable font is installed; on Debian, install fonts-dejavu-core");
        fonts_destroy(fonts);
        return NULL;
    }
    return fonts;
}

void fonts_destroy(Fonts *fonts) {
    for (int i = 0; i < MOST_LINES; i++) {
        glDeleteTextures(1, &fonts->lines[i].texture);
    }
    for (int i = 0; i < fonts->face_count; i++) {
        TTF_CloseFont(fonts->faces[i].font);
    }
    FcFontSetDestroy(fonts->candidates[0]);
    FcFontSetDestroy(fonts->candidates[1]);
    FcConfigDestroy(fonts->config);
    TTF_Quit();
    free(fonts);
}

static int count_missing(const FcPattern *font, const char *text) {
    FcCharSet *characters = NULL;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    int missing = 0;
    FcChar32 character = 0;
    for (int size = 0;
         (size = FcUtf8ToUcs4((const FcChar8 *)text, &character, (int)strlen(text))) > 0;
         text += size) {
        missing += !FcCharSetHasChar(characters, character);
    }
    return missing;
}

static const FcPattern *best_pattern(const FcFontSet *candidates, const char *text) {
    const FcPattern *best = NULL;
    int fewest = INT32_MAX;
    for (int i = 0; i < candidates->nfont && fewest > 0; i++) {
        int missing = count_missing(candidates->fonts[i], text);
        if (missing < fewest) {
            fewest = missing;
            best = candidates->fonts[i];
        }
    }
    return best;
}

static TTF_Font *open_font(Fonts *fonts, const FcPattern *pattern) {
    for (int i = 0; i < fonts->face_count; i++) {
        if (fonts->faces[i].pattern == pattern) {
            return fonts->faces[i].font;
        }
    }
    FcChar8 *file = NULL;
    int index = 0;
    if (!pattern || FcPatternGetString(pattern, FC_FILE, 0, &file) != FcResultMatch) {
        return NULL;
    }
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    if (fonts->face_count == MOST_FACES) {
        TTF_CloseFont(fonts->faces[--fonts->face_count].font);
    }
    TTF_Font *font = TTF_OpenFontIndex((const char *)file, 16, index);
    fonts->faces[fonts->face_count++] = (Face){pattern, font};
    return font;
}

// A shaded surface's palette runs evenly from background to text, so each byte is coverage.
static GLuint make_texture(Gpu *gpu, const SDL_Surface *shaded) {
    Bytes pixels = {0};
    for (int y = 0; y < shaded->h; y++) {
        const uint8_t *coverage = (const uint8_t *)shaded->pixels + (size_t)y * shaded->pitch;
        uint8_t *row =
            memset(bytes_extend(&pixels, 4 * (size_t)shaded->w), 255, 4 * (size_t)shaded->w);
        for (int x = 0; x < shaded->w; x++) {
            row[4 * x + 3] = coverage[x];
        }
    }
    GLuint texture = gpu_make_texture(gpu, UNIT_IMAGE, shaded->w, shaded->h, 4, pixels.data);
    bytes_free(&pixels);
    return texture;
}

static void render_line(Fonts *fonts, Line *line) {
    char printable[LINE_CAPACITY];
    text_copy_printable(printable, sizeof printable, line->text);
    TTF_Font *font = open_font(fonts, best_pattern(fonts->candidates[line->bold], printable));
    if (!font || TTF_SetFontSize(font, line->pixels) != 0) {
        return;
    }
    SDL_Surface *surface = TTF_RenderUTF8_Shaded(font, printable, (SDL_Color){255, 255, 255, 255},
                                                 (SDL_Color){0, 0, 0, 255});
    if (!surface) {
        return;
    }
    line->texture = make_texture(fonts->gpu, surface);
    line->width = surface->w;
    line->height = surface->h;
    SDL_FreeSurface(surface);
}

const Line *fonts_line(Fonts *fonts, const char *text, int pixels, bool bold) {
    Line *oldest = fonts->lines;
    for (Line *line = fonts->lines; line < fonts->lines + MOST_LINES; line++) {
        if (line->pixels == pixels && line->bold == bold &&
            strncmp(line->text, text, LINE_CAPACITY - 1) == 0) {
            line->last_used = ++fonts->uses;
            return line;
        }
        oldest = line->last_used < oldest->last_used ? line : oldest;
    }
    glDeleteTextures(1, &oldest->texture);
    *oldest = (Line){.pixels = pixels, .bold = bold, .last_used = ++fonts->uses};
    snprintf(oldest->text, sizeof oldest->text, "%s", text);
    render_line(fonts, oldest);
    return oldest;
}
