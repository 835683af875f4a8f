#include "ui/logo.h"

#include "base/alloc.h"

#include <stdlib.h>

enum { LETTER_HEIGHT = 14, LETTER_GAP = 2, MARK_SIDE = 32 };

typedef enum { FRONT, BACK } Face;

// Each piece belongs to a letter, and has four corners as x and y. A strip is 3 wide, and shows its
// other face after each fold.
static const struct {
    char letter;
    Face face;
    float corners[8];
} PIECES[] = {
    {'S', BACK, {0, 3, 3, 0, 3, 8.5f, 0, 5.5f}},
    {'S', BACK, {7, 5.5f, 10, 8.5f, 10, 11, 7, 14}},
    {'S', FRONT, {3, 0, 10, 0, 10, 3, 0, 3}},
    {'S', FRONT, {0, 5.5f, 7, 5.5f, 10, 8.5f, 3, 8.5f}},
    {'S', FRONT, {0, 11, 10, 11, 7, 14, 0, 14}},
    {'N', BACK, {0, 0, 3, 0, 11, 14, 8, 14}},
    {'N', FRONT, {0, 0, 3, 0, 3, 14, 0, 14}},
    {'N', FRONT, {8, 0, 11, 0, 11, 14, 8, 14}},
    {'A', BACK, {3, 0, 7, 0, 10, 3, 0, 3}},
    {'A', BACK, {1, 7, 9, 7, 9, 10, 1, 10}},
    {'A', FRONT, {0, 3, 3, 0, 3, 14, 0, 14}},
    {'A', FRONT, {7, 0, 10, 3, 10, 14, 7, 14}},
    {'K', BACK, {6.7f, 0, 10.4f, 0, 5.9f, 7, 2.2f, 7}},
    {'K', FRONT, {2.2f, 7, 5.9f, 7, 10.4f, 14, 6.7f, 14}},
    {'K', FRONT, {0, 0, 3, 0, 3, 14, 0, 14}},
    {'E', BACK, {3, 0, 9, 0, 9, 3, 0, 3}},
    {'E', BACK, {1, 5.5f, 8, 5.5f, 8, 8.5f, 1, 8.5f}},
    {'E', BACK, {0, 11, 9, 11, 9, 14, 3, 14}},
    {'E', FRONT, {0, 3, 3, 0, 3, 14, 0, 11}},
    {'F', BACK, {3, 0, 9, 0, 9, 3, 0, 3}},
    {'F', BACK, {1, 6, 8, 6, 8, 9, 1, 9}},
    {'F', FRONT, {0, 3, 3, 0, 3, 14, 0, 14}},
    {'O', BACK, {3, 0, 7, 0, 10, 3, 0, 3}},
    {'O', BACK, {0, 11, 10, 11, 7, 14, 3, 14}},
    {'O', FRONT, {0, 3, 3, 0, 3, 14, 0, 11}},
    {'O', FRONT, {7, 0, 10, 3, 10, 11, 7, 14}},
    {'L', BACK, {0, 11, 8.5f, 11, 8.5f, 14, 3, 14}},
    {'L', FRONT, {0, 0, 3, 0, 3, 14, 0, 11}},
    {'D', BACK, {1, 0, 7, 0, 10, 3, 1, 3}},
    {'D', BACK, {1, 11, 10, 11, 7, 14, 1, 14}},
    {'D', FRONT, {0, 0, 3, 0, 3, 14, 0, 14}},
    {'D', FRONT, {7, 0, 10, 3, 10, 11, 7, 14}},
};

static vec4s opaque(vec4s colour) {
    colour.w = 1;
    return colour;
}

// Adds a facet whose corners are given as x and y, moved right by `left`.
static void add_facet(Logo *logo, vec4s colour, float left, const float *numbers, int count) {
    Facet *facet = &logo->facets[logo->count++];
    *facet = (Facet){.colour = opaque(colour)};
    for (int i = 0; i < count; i += 2) {
        facet->corners[facet->count++] = v2(left + numbers[i], numbers[i + 1]);
        logo->size.x = fmaxf(logo->size.x, left + numbers[i]);
    }
}

static void add_word(Logo *logo, const char *word, vec4s front) {
    vec4s back = glms_vec4_lerp(front, PANEL, 0.36f);
    for (const char *letter = word; *letter; letter++) {
        float left = logo->count ? logo->size.x + LETTER_GAP : 0;
        for (int i = 0; i < COUNT_OF(PIECES); i++) {
            if (PIECES[i].letter == *letter) {
                add_facet(logo, PIECES[i].face == FRONT ? front : back, left, PIECES[i].corners,
                          COUNT_OF(PIECES[i].corners));
            }
        }
    }
}

// The level edges are on even numbers, so that they are sharp at 16 pixels.
static Logo mark(void) {
    static const float TILE[] = {3, 0, 29, 0, 32, 3, 32, 29, 29, 32, 3, 32, 0, 29, 0, 3};
    static const float UPPER_BEND[] = {4, 10, 8, 6, 8, 20, 4, 16};
    static const float LOWER_BEND[] = {24, 16, 28, 20, 28, 24, 24, 28};
    static const float TAIL[] = {14, 24, 28, 24, 24, 28, 4, 28};
    static const float BODY[] = {4, 16, 24, 16, 28, 20, 8, 20};
    static const float NECK[] = {8, 6, 16, 6, 16, 10, 4, 10};
    static const float TONGUE[] = {23, 7.4f, 27, 7.4f, 27.8f, 8, 27, 8.6f, 23, 8.6f};
    static const float UPPER_FORK[] = {26.4f, 7.4f, 29.8f, 5.8f, 27.6f, 8.2f};
    static const float LOWER_FORK[] = {26.4f, 8.6f, 27.6f, 7.8f, 29.8f, 10.2f};
    static const float HEAD[] = {11, 8, 15.5f, 2.8f, 24.2f, 6.4f, 24.2f, 9.6f, 15.5f, 13.2f};
    static const float UPPER_EYE[] = {17.5f, 4.6f, 19, 6, 17.5f, 7.4f, 16, 6};
    static const float LOWER_EYE[] = {17.5f, 8.6f, 19, 10, 17.5f, 11.4f, 16, 10};
    Logo logo = {.size.y = MARK_SIDE};
    add_facet(&logo, ACCENT, 0, TILE, COUNT_OF(TILE));
    add_facet(&logo, PAPER_BACK, 0, UPPER_BEND, COUNT_OF(UPPER_BEND));
    add_facet(&logo, PAPER_BACK, 0, LOWER_BEND, COUNT_OF(LOWER_BEND));
    add_facet(&logo, PAPER_BACK, 0, TONGUE, COUNT_OF(TONGUE));
    add_facet(&logo, PAPER_BACK, 0, UPPER_FORK, COUNT_OF(UPPER_FORK));
    add_facet(&logo, PAPER_BACK, 0, LOWER_FORK, COUNT_OF(LOWER_FORK));
    add_facet(&logo, PANEL, 0, TAIL, COUNT_OF(TAIL));
    add_facet(&logo, PANEL, 0, BODY, COUNT_OF(BODY));
    add_facet(&logo, PANEL, 0, NECK, COUNT_OF(NECK));
    add_facet(&logo, PANEL, 0, HEAD, COUNT_OF(HEAD));
    add_facet(&logo, INK, 0, UPPER_EYE, COUNT_OF(UPPER_EYE));
    add_facet(&logo, INK, 0, LOWER_EYE, COUNT_OF(LOWER_EYE));
    return logo;
}

Logo logo_of(LogoPart part) {
    if (part == LOGO_MARK) {
        return mark();
    }
    Logo logo = {.size.y = LETTER_HEIGHT};
    add_word(&logo, "SNAKE", INK);
    add_word(&logo, "FOLD", ACCENT);
    return logo;
}

static bool facet_holds(const Facet *facet, vec2s point) {
    vec2s from = facet->corners[facet->count - 1];
    for (int i = 0; i < facet->count; i++) {
        vec2s to = facet->corners[i];
        if (glms_vec2_cross(sub2(to, from), sub2(point, from)) < 0) {
            return false;
        }
        from = to;
    }
    return true;
}

static vec4s colour_at(const Logo *logo, vec2s point) {
    for (int i = logo->count - 1; i >= 0; i--) {
        if (facet_holds(&logo->facets[i], point)) {
            return logo->facets[i].colour;
        }
    }
    return glms_vec4_zero();
}

// Returns the average colour of a pixel, with the share of it that is covered as its alpha.
static vec4s pixel_at(const Logo *logo, vec2s corner, vec2s size) {
    // No two samples share a row or a column, so level edges are smooth too.
    static const float ACROSS[] = {4.5f, 1.5f, 6.5f, 3.5f, 0.5f, 5.5f, 2.5f, 7.5f};
    const float samples = COUNT_OF(ACROSS);
    vec4s sum = glms_vec4_zero();
    for (int i = 0; i < COUNT_OF(ACROSS); i++) {
        vec2s share = v2(ACROSS[i] / samples, ((float)i + 0.5f) / samples);
        sum = glms_vec4_add(sum, colour_at(logo, add2(corner, glms_vec2_mul(share, size))));
    }
    vec4s colour = glms_vec4_divs(sum, fmaxf(sum.w, 1));
    colour.w = sum.w / samples;
    return colour;
}

uint8_t *logo_paint(LogoPart part, int width, int height) {
    Logo logo = logo_of(part);
    vec2s size = v2(logo.size.x / (float)width, logo.size.y / (float)height);
    uint8_t *pixels = alloc_zeroed((size_t)width * (size_t)height, 4);
    for (int i = 0; i < width * height; i++) {
        div_t place = div(i, width);
        vec4s colour =
            pixel_at(&logo, glms_vec2_mul(v2((float)place.rem, (float)place.quot), size), size);
        for (int channel = 0; channel < 4; channel++) {
            pixels[4 * i + channel] = (uint8_t)lrintf(255 * colour.raw[channel]);
        }
    }
    return pixels;
}

// It is painted for the very pixels that it covers, and again when their number changes.
void logo_draw(Canvas *canvas, Box box, LogoPart part) {
    vec2s size = logo_of(part).size;
    float scale = canvas->pixels_per_unit;
    int height = (int)(scale * fminf(box.height, box.width * size.y / size.x));
    int width = (int)((float)height * size.x / size.y);
    if (height < 1) {
        return;
    }
    if (canvas->logos[part].height != height) {
        uint8_t *pixels = logo_paint(part, width, height);
        glDeleteTextures(1, &canvas->logos[part].texture);
        canvas->logos[part].texture =
            gpu_make_texture(canvas->gpu, UNIT_IMAGE, width, height, 4, pixels);
        canvas->logos[part].height = height;
        free(pixels);
    }
    Box place = box_centred(box, (float)width / scale, (float)height / scale);
    canvas_image(canvas, canvas_on_pixels(canvas, place), canvas->logos[part].texture,
                 glms_vec4_one());
}
