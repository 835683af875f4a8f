#include "platform/scripts.h"

#include <SDL.h>
#include <string.h>
#include <utf8proc.h>

#define EMBED_LEFTWARDS "\xe2\x80\xab"
#define END_EMBEDDING "\xe2\x80\xac"
#define LEFT_TO_RIGHT_MARK "\xe2\x80\x8e"
#define RIGHT_TO_LEFT_MARK "\xe2\x80\x8f"

// These are besides the closing brackets, the closing quotes and the other punctuation.
static const char NEVER_FIRST[] =
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー〜～々ゝゞヽヾ";

typedef struct {
    int32_t code;
    int size;
} Character;

// A bad byte is a character of its own.
static Character character_at(const char *text) {
    int32_t code = 0;
    int size = (int)utf8proc_iterate((const uint8_t *)text, -1, &code);
    return size > 0 ? (Character){code, size} : (Character){0xFFFD, 1};
}

static int cluster_end(const char *text, int start) {
    int32_t state = 0;
    Character last = character_at(text + start);
    int end = start + last.size;
    while (text[end]) {
        Character next = character_at(text + end);
        if (utf8proc_grapheme_break_stateful(last.code, next.code, &state)) {
            break;
        }
        last = next;
        end += next.size;
    }
    return end;
}

int script_cluster_start(const char *text, int place) {
    int start = 0;
    while (text[start]) {
        int end = cluster_end(text, start);
        if (end > place) {
            break;
        }
        start = end;
    }
    return start;
}

static bool is_one_of(const char *letters, int32_t code) {
    char letter[5] = "";
    utf8proc_encode_char(code, (uint8_t *)letter);
    return strstr(letters, letter) != NULL;
}

static bool may_start_row(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    return category != UTF8PROC_CATEGORY_PE && category != UTF8PROC_CATEGORY_PF &&
           category != UTF8PROC_CATEGORY_PO && !is_one_of(NEVER_FIRST, code);
}

static bool may_break_between(int32_t before, int32_t after) {
    const int32_t no_break_space = 0xA0;
    if (after == ' ' || after == no_break_space || before == no_break_space) {
        return false;
    }
    // French and Russian put a blank before some of their punctuation.
    if (before == ' ') {
        return !is_one_of("!?:;»—", after);
    }
    utf8proc_category_t category = utf8proc_category(before);
    if (category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PI) {
        return false;
    }
    if (before == '-') {
        return utf8proc_category(after) == UTF8PROC_CATEGORY_LL ||
               utf8proc_category(after) == UTF8PROC_CATEGORY_LU;
    }
    // A number stays with what it counts.
    bool is_number = category == UTF8PROC_CATEGORY_ND;
    bool is_wide = utf8proc_charwidth(before) == 2 || utf8proc_charwidth(after) == 2;
    return is_wide && !is_number && may_start_row(after);
}

int script_next_break(const char *text, int from) {
    while (text[from]) {
        int32_t before = character_at(text + from).code;
        from = cluster_end(text, from);
        if (text[from] && may_break_between(before, character_at(text + from).code)) {
            break;
        }
    }
    return from;
}

bool script_runs_leftwards(const char *text, bool language_does) {
    bool has_leftward = false;
    bool has_rightward = false;
    while (*text) {
        Character character = character_at(text);
        int direction = utf8proc_get_property(character.code)->bidi_class;
        if (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) {
            has_leftward = true;
        } else if (direction == UTF8PROC_BIDI_CLASS_L) {
            has_rightward = true;
        }
        text += character.size;
    }
    return has_leftward && (language_does || !has_rightward);
}

static bool is_arrow(int32_t code) {
    return code >= 0x2190 && code <= 0x2193;
}

// Returns the size of the ASCII word or the arrows that the text starts with, less any punctuation
// that belongs to the sentence round it.
static int foreign_word_size(const char *text) {
    int size = 0;
    for (Character at = character_at(text); (at.code > ' ' && at.code < 127) || is_arrow(at.code);
         at = character_at(text + size)) {
        size += at.size;
    }
    while (size > 0 && strchr(".,:;!?)\"", text[size - 1])) {
        size--;
    }
    bool is_ending_of_file = text[0] == '.' && SDL_isalpha(text[1]);
    return strchr("(\".,:;", text[0]) && !is_ending_of_file ? 0 : size;
}

void script_mark_leftwards(char *out, size_t capacity, const char *text) {
    // NOLINTNEXTLINE(misc-misleading-bidirectional): the last line ends the embedding.
    SDL_strlcpy(out, EMBED_LEFTWARDS, capacity);
    while (*text) {
        int size = foreign_word_size(text);
        // A plain number is read as a part of the sentence.
        const char *mark = size > (int)strspn(text, "0123456789.,:%") ? LEFT_TO_RIGHT_MARK : "";
        if (size == 1 && SDL_ispunct(text[0])) {
            mark = "";
        }
        if (size == 0) {
            size = character_at(text).size;
        }
        size_t used = strlen(out);
        SDL_snprintf(out + used, capacity - used, "%s%.*s%s", mark, size, text, mark);
        text += size;
        // What follows a name and its colon is no part of the name.
        if (mark[0] && text[0] == ':') {
            SDL_strlcat(out, RIGHT_TO_LEFT_MARK, capacity);
        }
    }
    // The mark keeps a blank that has just been typed at the left end.
    SDL_strlcat(out, RIGHT_TO_LEFT_MARK END_EMBEDDING, capacity);
}
