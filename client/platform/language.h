// The languages that the game speaks. Each has a catalogue, client/po/CODE.po.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *code;
    // This is in the language itself.
    const char *name;
    bool is_right_to_left;
} Language;

enum { LANGUAGE_COUNT = 9, LANGUAGE_CODE_CAPACITY = 16 };
// The first is English.
extern const Language LANGUAGES[LANGUAGE_COUNT];

// This takes a code or a locale's name, such as de, pt-BR or ja_JP.UTF-8. It returns NULL for a
// language that the game does not speak.
const Language *language_find(const char *name);
// Call it once, before any thread is started. It returns the first of the system's languages that
// the game speaks, or else English.
const Language *language_start(void);
// From now on, marked text is in the language of that catalogue.
void language_use(const char *code);
