// This reads a text file line by line, and a line as `key = value`.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// This borrows the text, which has a terminator at `end`, and cuts it up in place.
typedef struct {
    char *rest;
    char *end;
    // This is the number of the latest line, from 1.
    int number;
    // The latest line has a zero byte in it, so it is not text.
    bool has_zero;
} Lines;

// This returns the next line without its trailing blanks and its LF, CRLF or CR, or NULL after the
// last.
char *lines_next(Lines *lines);

// This ends the key at the first of the separators, and returns the value. Blanks between them do
// not count. It returns NULL if there is no separator.
char *line_split(char *line, const char *separators);

char *skip_blanks(char *text);
