// INI files, read into a table of settings and written from one.
#pragma once

#include "config/setting.h"

enum { INI_MOST_BYTES = 1 << 20, INI_LONGEST_LINE = 8000 };

// Takes every good line, and fails with the first fault as "FILE:LINE: cause".
bool ini_file_read(const char *path, Setting *settings, int count, Error *error);
// Settings of one section are next to each other. The file is replaced whole or not at all.
bool ini_file_write(const char *path, const Setting *settings, int count, Error *error);
