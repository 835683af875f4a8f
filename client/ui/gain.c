#include "ui/gain.h"

#include "base/numbers.h"
#include "system/translate.h"

static const float SHOWN_SECONDS = 1.8f;
static const float BURST_SECONDS = 0.7f;
enum { MOST_SCRAPS = 14 };

void gain_add(Gain *gain, GainKind kind, int cells) {
    *gain = (Gain){.kind = kind, .cells = cells + (gain->kind == kind ? gain->cells : 0)};
}

void gain_advance(Gain *gain, float seconds) {
    gain->age += seconds;
    if (gain->age > SHOWN_SECONDS) {
        *gain = (Gain){0};
    }
}

// They fly to the left and right of the label, and shrink to nothing before they leave the place.
static void draw_scraps(const Gain *gain, Canvas *canvas, Box place, float label_width,
                        vec4s colour) {
    float left = 1 - gain->age / BURST_SECONDS;
    float flown = 1 - left * left * left;
    int count = min_int(4 + 2 * (int)sqrtf((float)gain->cells / 4), MOST_SCRAPS);
    for (int i = 0; i < count; i++) {
        float reach =
            (0.3f + 0.7f * fmodf(0.618f * (float)i, 1)) * ((place.width - label_width) / 2 - 8);
        float rise = (fmodf(0.382f * (float)i + 0.2f, 1) - 0.5f) * (place.height - 12);
        vec2s offset = v2((i % 2 ? 1.0f : -1) * (label_width / 2 + flown * reach), flown * rise);
        float size = 12 * fminf(2 * left, 1);
        canvas_triangle(canvas, add2(box_middle(place), offset),
                        glms_vec2_rotate(v2(1, 0), 2.4f * (float)i + 4 * flown), size, size,
                        i % 3 == 2 ? INK : colour);
    }
}

void gain_draw(const Gain *gain, Canvas *canvas, Box place, vec4s colour, bool reduced_motion) {
    if (gain->kind == GAIN_NONE) {
        return;
    }
    Text text =
        // Translators: The player's fold has just cut this many cells off rivals.
        gain->kind == GAIN_CUT ? text_of(_("Cut %d"), gain->cells) : text_of("+%d", gain->cells);
    TextStyle style = {
        .size = gain->cells >= 100 ? 24 : 19, .colour = INK, .align = ALIGN_CENTRE, .bold = true};
    float width = canvas_text_width(canvas, style, text.text);
    Box label = box_centred(place, width + 44, line_height(style) + 2);
    Box plate = label;
    if (!reduced_motion && gain->age < BURST_SECONDS) {
        draw_scraps(gain, canvas, place, label.width, colour);
        float swell = 16 * expf(-9 * gain->age);
        plate = box_centred(place, label.width + 2 * swell, label.height + swell);
    }
    canvas_edged_box(canvas, plate, plate.height / 2, PANEL, 3, colour);
    label = box_inset(label, 10, 0);
    canvas_swatch(canvas, cut_left(&label, 14, 2), colour);
    canvas_label(canvas, label, style, "%s", text.text);
}
