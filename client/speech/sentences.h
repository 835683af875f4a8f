// What the words for a screen reader have in common. They are added to Bytes, as plain text with no
// terminator.
#pragma once

#include "base/bytes.h"
#include "rules/quest.h"
#include "system/text.h"
#include "system/translate.h"

// A quest, as one player has it.
typedef struct {
    const Quest *quest;
    const World *world;
    int snake;
    // For each side on the map, this is the direction key that goes that way.
    Side keys[SIDE_COUNT];
    bool pulls;
} QuestView;

// Adds a sentence to the line.
void speak(Bytes *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Does nothing if the line is empty.
void end_line(Bytes *words);

// Columns and rows are the map's, in every view, and count from 1 at its top left.
Text place_words(const Map *map, Cell cell);
// Names a direction key, or its button.
const char *direction_words(Side key);
