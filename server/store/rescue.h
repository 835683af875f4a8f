// SQLite goes on writing to a file that has been deleted, and all of it is lost when it is closed.
#pragma once

#include "store/sql.h"

// Makes sure that the connection is to the file at `path`. A file that was deleted is put back. If
// another has taken its place, that one is used, and the old one is saved in before-replacement-*/.
// After a failure `database` may be NULL, and the call can be tried again.
bool rescue_if_moved(Database **database, const char *path, Error *error);
