// This reads INI files into a table of settings, and writes them from one.
#pragma once

#include "config/setting.h"

enum { INI_MOST_BYTES = 1 << 20, INI_LONGEST_LINE = 8000 };

// This takes every good line, and fails with the first fault as "FILE:LINE: cause".
bool ini_file_read(const char *path, Setting *settings, int count, Error *error);
// This is for sections that the user names, such as [room NAME]. `open` gets the name as it was
// typed and `section`, which it gives to the settings that are to go under it.
typedef struct {
    const char *kind;
    bool (*open)(void *context, const char *name, const char *section, Error *cause);
    void *context;
} NamedSections;

enum { INI_SECTION_CAPACITY = 64 };

bool ini_file_read_with(const char *path, Setting *settings, int count, NamedSections named,
                        Error *error);
// This takes every good line of a text, and skips the rest.
void ini_text_read(const char *text, Setting *settings, int count);

// This writes the `old` text to `out`, which is empty, with the values that differ changed and the
// missing settings added to their sections. Comments, order, unknown keys and line endings stay. A
// line that could not be read becomes a comment. No setting may have its `line` set.
void ini_text_write(const char *old, size_t size, Setting *settings, int count, Bytes *out);
// This does that to a file, which is replaced whole or not at all.
bool ini_file_write(const char *path, Setting *settings, int count, Error *error);
