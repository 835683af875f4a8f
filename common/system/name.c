#include "system/name.h"

#include "system/look_alikes.h"
#include "system/text.h"
#include "system/translate.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_CODE_POINTS = 512, MOST_MARKS_IN_A_ROW = 4, BRAILLE_BLANK = 0x2800 };

static int32_t replace_as_typed(int32_t point, void *unused) {
    (void)unused;
    return look_alike_as_typed(point);
}

// `replace` may be NULL.
static int decompose(const char *text, utf8proc_option_t options, utf8proc_custom_func replace,
                     int32_t *points) {
    utf8proc_ssize_t count =
        utf8proc_decompose_custom((const uint8_t *)text, 0, points, MOST_CODE_POINTS,
                                  options | UTF8PROC_NULLTERM, replace, NULL);
    return count < 0 || count > MOST_CODE_POINTS ? 0 : (int)count;
}

static bool is_mark(int32_t point) {
    utf8proc_category_t category = utf8proc_category(point);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static bool is_blank(int32_t point) {
    return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS || point == BRAILLE_BLANK;
}

// Many scripts write vowels as marks, and there a mark makes another word. Those lie in their own
// script's block, beside the letter that they are on.
static bool is_part_of_spelling(int32_t mark, int32_t letter) {
    // Hebrew points, Arabic vowels, Vedic accents and Chinese tone marks are optional.
    static const int32_t OPTIONAL[][2] = {{0x0, 0x5C7},    {0x610, 0x61A}, {0x64B, 0x652},
                                          {0x656, 0x670},  {0x6D6, 0x6ED}, {0x951, 0x954},
                                          {0x302A, 0x302F}};
    for (size_t i = 0; i < sizeof OPTIONAL / sizeof *OPTIONAL; i++) {
        if (mark >= OPTIONAL[i][0] && mark <= OPTIONAL[i][1]) {
            return false;
        }
    }
    return mark >> 8 == letter >> 8;
}

void name_skeleton(const char *name, char skeleton[NAME_SKELETON_CAPACITY]) {
    int32_t points[MOST_CODE_POINTS];
    int count = decompose(name,
                          UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                              UTF8PROC_IGNORE | UTF8PROC_LUMP,
                          replace_as_typed, points);
    int32_t letter = 0;
    size_t size = 0;
    for (int i = 0; i < count && size + 4 < NAME_SKELETON_CAPACITY; i++) {
        int32_t point = points[i];
        if (is_blank(point) || utf8proc_category(point) == UTF8PROC_CATEGORY_CF ||
            (is_mark(point) && !is_part_of_spelling(point, letter))) {
            continue;
        }
        if (!is_mark(point)) {
            letter = point;
        }
        size +=
            (size_t)utf8proc_encode_char(look_alike_when_folded(point), (uint8_t *)skeleton + size);
    }
    skeleton[size] = '\0';
}

// This returns the new count, or -1 if marks are piled high enough to spill over other text.
static int tidy_blanks(int32_t *points, int count) {
    int kept = 0;
    int marks = 0;
    for (int i = 0; i < count; i++) {
        marks = is_mark(points[i]) ? marks + 1 : 0;
        if (marks > MOST_MARKS_IN_A_ROW) {
            return -1;
        }
        if (!is_blank(points[i])) {
            points[kept++] = points[i];
        } else if (kept > 0 && points[kept - 1] != ' ') {
            points[kept++] = ' ';
        }
    }
    if (kept > 0 && points[kept - 1] == ' ') {
        kept--;
    }
    return kept;
}

bool name_piles_marks(const char *text) {
    int32_t points[MOST_CODE_POINTS];
    return tidy_blanks(points, decompose(text, UTF8PROC_COMPOSE, NULL, points)) < 0;
}

bool name_tidy(const char *typed, char *name, size_t capacity, Error *error) {
    int32_t points[MOST_CODE_POINTS + 1];
    int count = tidy_blanks(points, decompose(typed, UTF8PROC_COMPOSE, NULL, points));
    if (!text_is_printable(typed) || count < 0) {
        return FAIL(error, _("A name must be printable text."));
    }
    count = (int)utf8proc_normalize_utf32(points, count, UTF8PROC_COMPOSE);
    size_t size = (size_t)utf8proc_reencode(points, count, 0);
    if (count > NAME_MOST_CHARACTERS || size >= capacity || strlen(typed) > MOST_CODE_POINTS) {
        return FAIL(error, _("A name has at most %d characters and %zu bytes."),
                    NAME_MOST_CHARACTERS, capacity - 1);
    }
    memcpy(name, points, size + 1);
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name, skeleton);
    if (!skeleton[0]) {
        return FAIL(error, _("A name needs at least one character that can be seen."));
    }
    return true;
}

bool names_match(const char *first, const char *second) {
    char skeletons[2][NAME_SKELETON_CAPACITY];
    name_skeleton(first, skeletons[0]);
    name_skeleton(second, skeletons[1]);
    return strcmp(skeletons[0], skeletons[1]) == 0;
}
