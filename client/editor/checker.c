#include "editor/checker.h"

#include "mapfile/map_compare.h"
#include "mapfile/map_reach.h"
#include "rules/referee.h"

#include <utf8proc.h>

// A browser checks between two pictures, so a large map waits for a pause in the drawing.
enum { MOST_CELLS_CHECKED_AT_ONCE = 128 * 128 };
#define PAUSE_FOR_LARGE_MAP SECOND

typedef struct {
    Bytes text;
    Review review;
} Check;

// A message about a file with no name is ":LINE: cause", or ": warning: cause".
static Text sentence_of(const char *message) {
    const char *cause = strchr(message, ' ') + 1;
    const char *warning = "warning: ";
    if (strncmp(cause, warning, strlen(warning)) == 0) {
        cause += strlen(warning);
    }
    int32_t first = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)cause, -1, &first);
    uint8_t capital[8] = {0};
    utf8proc_encode_char(utf8proc_toupper(first), capital);
    // Translators: this makes a sentence of an error's cause, so give only your full stop.
    return text_of(C_("sentence", "%s."), text_of("%s%s", capital, cause + size).text);
}

static bool is_won_at_start(const Space *space) {
    World world;
    Board board;
    world_init(&world, space, QUEST_MOST_SNAKES);
    board_init(&board, &world);
    bool is_won = board.won;
    board_free(&board);
    world_free(&world);
    return is_won;
}

static void run_check(void *data) {
    Check *check = data;
    Review *review = &check->review;
    CellList faulty = {0};
    MapWarnings warnings = {.marked = &review->marked, .faulty = &faulty};
    Map map;
    Error error;
    if (map_parse("", check->text.data, check->text.size, &map, &warnings, &error)) {
        review->space = space_create(&map);
    }
    if (!review->space || !referee_check_map(review->space, "", &error)) {
        space_destroy(review->space);
        free(review->marked.cells);
        *review = (Review){.problem = sentence_of(error.text), .marked = faulty};
        return;
    }
    map_warn_of_unreachable("", review->space, &warnings);
    if (warnings.count > 0) {
        review->problem = sentence_of(warnings.warnings[0].text);
    }
    review->is_won_at_start =
        review->space->map.kind == MAP_QUEST && is_won_at_start(review->space);
}

static void review_free(Review *review) {
    space_destroy(review->space);
    free(review->marked.cells);
    *review = (Review){0};
}

static void discard_check(void *data) {
    Check *check = data;
    bytes_free(&check->text);
    review_free(&check->review);
}

void checker_free(Checker *checker) {
    task_release(checker->task);
    review_free(&checker->review);
    background_adviser_free(&checker->adviser);
    free(checker->solution.items);
}

static bool is_same_puzzle(const Space *first, const Space *second) {
    return first && second && maps_have_same_rules(&first->map, &second->map) &&
           memcmp(first->map.tiles, second->map.tiles, (size_t)map_cell_count(&first->map)) == 0;
}

static void take_review(Checker *checker, Review *review) {
    if (!is_same_puzzle(review->space, checker->review.space)) {
        background_adviser_free(&checker->adviser);
        checker->verdict = SEARCHING;
    }
    review_free(&checker->review);
    checker->review = *review;
    *review = (Review){0};
    checker->answered = checker->asked;
    task_release(checker->task);
    checker->task = NULL;
}

static bool has_puzzle(const Checker *checker) {
    const Space *space = checker->review.space;
    return space && space->map.kind == MAP_QUEST && !checker->review.is_won_at_start;
}

// Returns whether it has just reached a verdict.
static bool solve(Checker *checker) {
    Advice advice =
        background_adviser_ask(&checker->adviser, &checker->review.space->map, &(MoveList){0});
    if (advice.kind == ADVICE_PENDING) {
        return false;
    }
    if (advice.kind == ADVICE_MOVE) {
        checker->verdict = SOLVED;
        moves_copy(&checker->solution, background_adviser_win(&checker->adviser));
    } else {
        checker->verdict = advice.kind == ADVICE_HOPELESS ? UNSOLVABLE : GAVE_UP;
    }
    background_adviser_free(&checker->adviser);
    return true;
}

static void ask(Checker *checker, const MapFile *file, Nanos now) {
    const Document *document = file->document;
    if (checker->seen != document->revision + 1) {
        checker->seen = document->revision + 1;
        checker->changed_at = now;
    }
    bool must_wait = !TASKS_HAVE_THREADS &&
                     map_cell_count(&document->map) > MOST_CELLS_CHECKED_AT_ONCE &&
                     now < checker->changed_at + PAUSE_FOR_LARGE_MAP;
    if (checker->task || checker->asked == checker->seen || must_wait) {
        return;
    }
    Check check = {0};
    map_file_text(file, &check.text);
    checker->asked = checker->seen;
    checker->task = task_start(run_check, discard_check, &check, sizeof check);
}

bool checker_update(Checker *checker, const MapFile *file, Nanos now) {
    Document *document = file->document;
    ask(checker, file, now);
    Check *done = task_result(checker->task);
    if (done) {
        take_review(checker, &done->review);
        return true;
    }
    if (!checker_is_current(checker, document) || !has_puzzle(checker)) {
        return false;
    }
    if (checker->verdict == SEARCHING) {
        return solve(checker);
    }
    // A file that has only been opened stays as it is.
    if (checker->verdict == SOLVED && document->map.par == 0 && document->position > 0 &&
        checker->solution.count <= QUEST_MOST_MOVES) {
        document_set_par(document, checker->solution.count);
    }
    return false;
}

bool checker_is_busy(const Checker *checker, const Document *document) {
    return !checker_is_current(checker, document) ||
           (has_puzzle(checker) && checker->verdict == SEARCHING);
}

void checker_catch_up(Checker *checker, const MapFile *file) {
    if (checker_is_current(checker, file->document)) {
        return;
    }
    Check check = {0};
    map_file_text(file, &check.text);
    run_check(&check);
    checker->asked = file->document->revision + 1;
    take_review(checker, &check.review);
    discard_check(&check);
}
