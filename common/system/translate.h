// Text that a player reads is marked for gettext. docs/languages.md has the rules. Only the game
// ever chooses a language, so in every other program all of these give English.
#pragma once

#include "base/marks.h"

#include <libintl.h>

// Both give the translation. The second is for words whose meaning depends on where they are.
#define _(text) gettext(text) // NOLINT(bugprone-reserved-identifier): it is gettext's usual name.
#define C_(context, text) translated(NC_(context, text))

const char *translated(const char *marked) __attribute__((format_arg(1)));
// This gives the English of marked text, for logs and JSON.
const char *untranslated(const char *marked);
// This translates the title, hint or chapter of a stock map. Any other text comes back as it is.
const char *translated_map_text(const char *text);
