// The caption is the one message that the HUD shows at a time. Others wait their turn in a queue.
#pragma once

#include "ui/canvas.h"

// A later kind is shown in preference to an earlier one.
typedef enum {
    CAPTION_NONE,
    // This names the keys, or a quest's goal.
    CAPTION_HINT,
    CAPTION_HELD_FOLD,
    // This tells what has happened to a snake that is being watched.
    CAPTION_NEWS,
    CAPTION_RULE,
    CAPTION_FOLD,
    // This tells what the player has just done.
    CAPTION_FEAT,
    CAPTION_LESSON,
    // This tells of something that has been saved or earned.
    CAPTION_NOTICE,
    CAPTION_TOAST,
    // This answers a key that the player has just pressed.
    CAPTION_ANSWER,
    CAPTION_WARNING,
    CAPTION_DEATH,
    // This says why the game is not going on.
    CAPTION_DELAY,
    CAPTION_KIND_COUNT,
} CaptionKind;

typedef struct {
    CaptionKind kind;
    Text text;
    // Both of these go before the text, unless they are empty. A badge is a key or a count.
    char badge[64];
    vec4s swatch;
    // This goes under the rest in small letters, unless it is empty.
    char footnote[256];
} Caption;

enum { MOST_CAPTIONS = 16 };

typedef struct {
    Caption caption;
    float seconds_shown;
    float seconds_waited;
} QueuedCaption;

// Starts as {0}.
typedef struct {
    // The oldest comes first.
    QueuedCaption items[MOST_CAPTIONS];
    int count;
} Captions;

Caption caption_of(CaptionKind kind, const char *format, ...) __attribute__((format(printf, 2, 3)));

// A row does not break at this space.
#define NO_BREAK "\u00a0"
// This puts that in the place of each space.
Text unbroken(const char *words);

// Rules and notices wait behind others of their kind, and any other caption replaces the last of
// its kind. A full queue drops its least important caption.
void captions_post(Captions *captions, Caption caption);
// Drops those that are about a moment of play, for when the match has jumped to another.
void captions_forget_play(Captions *captions);
// A standing caption is one that is true for as long as it is offered, so it is not queued. This
// keeps the more important of two.
void caption_offer(Caption *standing, Caption other);
// Lets time pass, and returns the caption to show. One that has waited too long is dropped.
Caption captions_advance(Captions *captions, const Caption *standing, float seconds);

// Returns the size of the caption's card, which is 0 for CAPTION_NONE.
vec2s caption_size(Canvas *canvas, const Caption *caption, float most_width);
void caption_draw(Canvas *canvas, Box card, const Caption *caption);
