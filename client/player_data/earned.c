#include "player_data/earned.h"

#include "system/files.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_MOST_BYTES = 1 << 20 };
static const char HEADER[] = "snakefold-achievements 1";
static const char LABEL[] = "\nearned";

static Path file_path(void) {
    return path_for_user(USER_DATA, "achievements");
}

void earned_print(AchievementSet earned, Bytes *out) {
    bytes_print(out, "%s", LABEL + 1);
    for (int achievement = 0; achievement < ACHIEVEMENT_COUNT; achievement++) {
        if (earned >> achievement & 1) {
            bytes_print(out, " %d", achievement);
        }
    }
    bytes_print(out, "\n");
}

AchievementSet earned_parse(const char *text) {
    AchievementSet earned = 0;
    while ((text = strstr(text, LABEL))) {
        text += strlen(LABEL);
        for (char *end = NULL; text[0] == ' ' && text[1] >= '0' && text[1] <= '9'; text = end) {
            long achievement = strtol(text, &end, 10);
            earned |= achievement < ACHIEVEMENT_COUNT ? (AchievementSet)1 << achievement : 0;
        }
    }
    return earned;
}

bool earned_load(AchievementSet *earned, Error *error) {
    Path path = file_path();
    Bytes file = {0};
    bool good =
        file_size(path.text) < 0 || file_read_text(path.text, FILE_MOST_BYTES, &file, error);
    *earned = good && file.data ? earned_parse((const char *)file.data) : 0;
    bytes_free(&file);
    return good;
}

bool earned_add(AchievementSet fresh, Error *error) {
    Path path = file_path();
    Bytes text = {0};
    if (file_size(path.text) <= 0) {
        bytes_print(&text, "%s\n", HEADER);
    }
    earned_print(fresh, &text);
    bool good = !fresh || file_append(path.text, text.data, text.size, error);
    bytes_free(&text);
    return good;
}
