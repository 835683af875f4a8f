// What the world's scripts ask of a line of text: where it may end, and which way it runs. Places
// in the text are counts of bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A cluster is what a reader takes for one letter, such as a letter with its marks, or a flag.
// Returns the start of the one that holds the place.
int script_cluster_start(const char *text, int place);
// Returns the first place after `from` where a new row may start, or else the end of the text. That
// is after blanks or a hyphen, and between most characters of Japanese and Chinese.
int script_next_break(const char *text, int from);

// Text that has letters of both directions runs as the player's language does.
bool script_runs_leftwards(const char *text, bool language_does);
// Adds the invisible marks that make printable text run from the right, whatever it starts with,
// and that keep each address, command or row of keys inside it in one piece.
void script_mark_leftwards(char *out, size_t capacity, const char *text);
