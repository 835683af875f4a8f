#include "player_data/earned.h"

#include "system/files.h"

#include <stdlib.h>
#include <string.h>

enum { EARNED_MOST_BYTES = 1 << 20 };

static const char EARNED_HEADER[] = "snakefold-achievements 1";
static const char EARNED_LABEL[] = "\nearned";

static Path earned_path(void) {
    return path_for_user(USER_DATA, "achievements");
}

void earned_print(AchievementSet earned, Bytes *out) {
    bytes_print(out, "%s", EARNED_LABEL + 1);
    for (int achievement = 0; achievement < ACHIEVEMENT_COUNT; achievement++) {
        if (earned >> achievement & 1) {
            bytes_print(out, " %d", achievement);
        }
    }
    bytes_print(out, "\n");
}

AchievementSet earned_parse(const char *text) {
    AchievementSet earned = 0;
    while ((text = strstr(text, EARNED_LABEL))) {
        text += strlen(EARNED_LABEL);
        while (text[0] == ' ' && text[1] >= '0' && text[1] <= '9') {
            char *end = NULL;
            long achievement = strtol(text, &end, 10);
            if (achievement < ACHIEVEMENT_COUNT) {
                earned |= (AchievementSet)1 << achievement;
            }
            text = end;
        }
    }
    return earned;
}

bool earned_load(AchievementSet *earned, Error *error) {
    *earned = 0;
    Path path = earned_path();
    if (file_size(path.text) < 0) {
        return true;
    }
    Bytes file = {0};
    bool good = file_read_text(path.text, EARNED_MOST_BYTES, &file, error);
    if (good) {
        *earned = earned_parse((const char *)file.data);
    }
    bytes_free(&file);
    return good;
}

bool earned_add(AchievementSet fresh, Error *error) {
    if (!fresh) {
        return true;
    }
    Path path = earned_path();
    Bytes text = {0};
    if (file_size(path.text) <= 0) {
        bytes_print(&text, "%s\n", EARNED_HEADER);
    }
    earned_print(fresh, &text);
    bool good = file_append(path.text, text.data, text.size, error);
    bytes_free(&text);
    return good;
}
