#include "player_data/newcomer.h"

#include "system/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static Path mark_path(void) {
    return path_for_user(USER_DATA, "newcomer");
}

bool newcomer_mark(Error *error) {
    return file_append(mark_path().text, "", 0, error);
}

bool newcomer_is_marked(void) {
    return access(mark_path().text, F_OK) == 0;
}

bool newcomer_clear(Error *error) {
    Path path = mark_path();
    if (unlink(path.text) != 0 && errno != ENOENT) {
        return FAIL(error, "cannot remove %s: %s", path.text, strerror(errno));
    }
    return true;
}
