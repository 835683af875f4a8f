// This reads and writes whole files, and knows where the programs keep theirs.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

Path path_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

// This returns the file's name, without its directory or extension.
Path path_stem(const char *path);

// This returns the directory that a file is in.
Path path_folder(const char *path);
// This puts the number before the path's extension.
Path path_numbered(const char *path, int number);

// This returns a path as it was typed in a file in `directory`: from there, from the root, or from
// "~/".
Path path_from(const char *directory, const char *typed);

// This takes the next item off a list of names or files with commas between them, or returns false.
// Blanks round an item do not count, and empty items are skipped.
bool path_list_next(const char **list, Path *item);

// `relative` is taken from the directory of the running program.
Path path_beside_program(const char *relative);

typedef enum { USER_DATA, USER_CACHE, USER_CONFIG } UserDirectory;

// This returns `relative` under Snakefold's folder in an XDG base directory. It creates nothing.
Path path_for_user(UserDirectory directory, const char *relative);

// This creates the directory and its parents, closed to other users.
bool directory_create(const char *path, Error *error);
// This waits until the names in the directory are on disk.
void directory_sync(const char *path);

// This takes a file or a directory. It fails if that cannot be written to, or another process has
// claimed it. The claim lasts until this process ends.
bool path_claim(const char *path, Error *error);

// This appends the file to `contents`, which the caller frees either way.
bool file_read(const char *path, size_t most_bytes, Bytes *contents, Error *error);
// This does the same, without a byte order mark and with a terminator.
bool file_read_text(const char *path, size_t most_bytes, Bytes *contents, Error *error);

// A file is written under a draft's name until it is whole: its own, and then this mark and six
// random letters. Nobody else would choose such a name, so what has one may be deleted.
#define DRAFT_MARK ".snakefold-draft-"
// This returns a template for mkostemp().
Path path_of_draft(const char *path);

// This makes the file appear whole or not at all, for its owner alone. If it exists by then, it
// stays.
bool file_create_whole(const char *path, const void *data, size_t size, Error *error);
// This does the same, but the file takes the place of any that exists, or that a symbolic link
// leads to. One that cannot be read stays, since its contents cannot have been taken into account.
bool file_replace(const char *path, const void *data, size_t size, Error *error);
// This clears the way for a program's output, by renaming any file that has something in it to
// PATH.~N~ with the first free number. Whoever asked for `path` then finds the latest output there.
bool file_set_aside(const char *path, Error *error);
// This makes the file if there is none. It adds all of the data or none of it.
bool file_append(const char *path, const void *data, size_t size, Error *error);
// This returns -1 if there is no such file.
int64_t file_size(const char *path);

// This raises the limit to the most that the system allows, for a program that has a socket for
// each player.
void descriptors_raise_limit(void);
