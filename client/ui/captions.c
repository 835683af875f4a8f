#include "ui/captions.h"

#include <stdarg.h>
#include <string.h>

static const float LEAST_SECONDS = 2;
static const float MOST_SECONDS = 8;
static const float SECONDS_PER_LETTER = 0.06f;
static const float PADDING = 10;
static const float SWATCH_SIZE = 14;

static bool waits_in_line(CaptionKind kind) {
    return kind == CAPTION_RULE || kind == CAPTION_NOTICE;
}

// After this long out of sight, a caption would no longer be about what the player sees.
static float longest_wait(CaptionKind kind) {
    switch (kind) {
    case CAPTION_NOTICE:
        return INFINITY;
    case CAPTION_RULE:
        return 25;
    case CAPTION_WARNING:
        return 5;
    default:
        return 1.5f;
    }
}

static float seconds_to_read(const Caption *caption) {
    float letters = (float)SDL_utf8strlen(caption->text.text);
    return glm_clamp(1 + SECONDS_PER_LETTER * letters, LEAST_SECONDS, MOST_SECONDS);
}

Caption caption_of(CaptionKind kind, const char *format, ...) {
    // The extra byte lets text_of see whether it would cut a character.
    char formatted[TEXT_CAPACITY + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted, sizeof formatted, format, arguments);
    va_end(arguments);
    return (Caption){.kind = kind, .text = text_of("%s", formatted)};
}

Text unbroken(const char *words) {
    Text joined = {0};
    for (const char *blank = strchr(words, ' '); blank; blank = strchr(words, ' ')) {
        text_append(&joined, "%.*s" NO_BREAK, (int)(blank - words), words);
        words = blank + 1;
    }
    text_append(&joined, "%s", words);
    return joined;
}

static void drop(Captions *captions, int index) {
    captions->count--;
    memmove(&captions->items[index], &captions->items[index + 1],
            (size_t)(captions->count - index) * sizeof captions->items[0]);
}

static bool replaces(const Caption *newer, const Caption *older) {
    return newer->kind == older->kind &&
           (!waits_in_line(newer->kind) || strcmp(newer->text.text, older->text.text) == 0);
}

void captions_post(Captions *captions, Caption caption) {
    int least = 0;
    for (int i = 0; i < captions->count; i++) {
        if (replaces(&caption, &captions->items[i].caption)) {
            captions->items[i] = (QueuedCaption){.caption = caption};
            return;
        }
        if (captions->items[i].caption.kind < captions->items[least].caption.kind) {
            least = i;
        }
    }
    if (captions->count == MOST_CAPTIONS) {
        if (caption.kind < captions->items[least].caption.kind) {
            return;
        }
        drop(captions, least);
    }
    captions->items[captions->count++] = (QueuedCaption){.caption = caption};
}

void captions_forget_play(Captions *captions) {
    for (int i = captions->count - 1; i >= 0; i--) {
        if (!waits_in_line(captions->items[i].caption.kind)) {
            drop(captions, i);
        }
    }
}

void caption_offer(Caption *standing, Caption other) {
    if (other.kind > standing->kind) {
        *standing = other;
    }
}

Caption captions_advance(Captions *captions, const Caption *standing, float seconds) {
    const Caption *best = standing;
    for (int i = 0; i < captions->count; i++) {
        const Caption *caption = &captions->items[i].caption;
        if (caption->kind > best->kind || (caption->kind == best->kind && best == standing)) {
            best = caption;
        }
    }
    Caption shown = *best;
    for (int i = captions->count - 1; i >= 0; i--) {
        QueuedCaption *item = &captions->items[i];
        if (&item->caption == best) {
            item->seconds_shown += seconds;
        } else {
            item->seconds_waited += seconds;
        }
        if (item->seconds_shown >= seconds_to_read(&item->caption) ||
            item->seconds_waited >= longest_wait(item->caption.kind)) {
            drop(captions, i);
        }
    }
    return shown;
}

static TextStyle style_of(const Canvas *canvas, CaptionKind kind) {
    TextStyle style = {.size = canvas_is_small(canvas) ? 14 : 17, .colour = INK};
    if (kind == CAPTION_HINT) {
        style.size = 14;
        style.colour = FAINT_INK;
    } else if (kind == CAPTION_DEATH || kind == CAPTION_WARNING) {
        style.colour = ALARM;
        style.bold = true;
    } else if (kind == CAPTION_FEAT || kind == CAPTION_NOTICE) {
        style.colour = GOLD;
        style.bold = true;
    } else if (kind == CAPTION_LESSON) {
        style.size += 2;
        style.bold = true;
    }
    return style;
}

static TextStyle badge_style(void) {
    return (TextStyle){.size = 13, .colour = PANEL, .align = ALIGN_CENTRE, .bold = true};
}

static TextStyle footnote_style(void) {
    return (TextStyle){.size = 14, .colour = FAINT_INK};
}

static float footnote_height(Canvas *canvas, const Caption *caption, float card_width) {
    if (!caption->footnote[0]) {
        return 0;
    }
    return canvas_wrapped_height(canvas, card_width - 2 * PADDING - 0.5f, footnote_style(),
                                 caption->footnote);
}

static float badge_width(Canvas *canvas, const Caption *caption) {
    return fmaxf(canvas_text_width(canvas, badge_style(), caption->badge) + 12, 24);
}

vec2s caption_size(Canvas *canvas, const Caption *caption, float most_width) {
    if (caption->kind == CAPTION_NONE) {
        return v2(0, 0);
    }
    TextStyle style = style_of(canvas, caption->kind);
    float beside = 2 * PADDING;
    if (caption->badge[0]) {
        beside += badge_width(canvas, caption) + PADDING;
    }
    if (caption->swatch.w > 0) {
        beside += SWATCH_SIZE + PADDING;
    }
    float wanted = fmaxf(canvas_text_width(canvas, style, caption->text.text),
                         canvas_text_width(canvas, footnote_style(), caption->footnote) +
                             2 * PADDING - beside);
    float width = fminf(wanted + 1, most_width - beside);
    // The card has a little to spare, so that rounding cannot wrap the text differently in it.
    return v2(width + beside,
              canvas_wrapped_height(canvas, width - 0.5f, style, caption->text.text) +
                  footnote_height(canvas, caption, width + beside) + 1.4f * PADDING);
}

void caption_draw(Canvas *canvas, Box card, const Caption *caption) {
    if (caption->kind == CAPTION_NONE) {
        return;
    }
    canvas_card(canvas, card);
    Box space = box_inset(card, PADDING, 0.7f * PADDING);
    if (caption->footnote[0]) {
        Box under = cut_bottom(&space, footnote_height(canvas, caption, card.width), 0);
        canvas_wrapped(canvas, &under, footnote_style(), 0, caption->footnote);
    }
    if (caption->badge[0]) {
        float width = badge_width(canvas, caption);
        Box badge = box_centred(cut_left(&space, width, PADDING), width, 22);
        canvas_box(canvas, badge, 4, INK);
        canvas_label(canvas, badge, badge_style(), "%s", caption->badge);
    }
    if (caption->swatch.w > 0) {
        canvas_swatch(canvas, cut_left(&space, SWATCH_SIZE, PADDING), caption->swatch);
    }
    canvas_wrapped(canvas, &space, style_of(canvas, caption->kind), 0, caption->text.text);
}
