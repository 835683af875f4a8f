#include "speech/narrator.h"

#include "base/numbers.h"
#include "speech/board_words.h"
#include "speech/move_words.h"

#include <stdlib.h>
#include <string.h>

// After a hidden tab or a lost link, only this many of the latest moves are told.
enum { MOST_MOVES_TOLD = 8 };

bool board_key_is_free(const Controls *controls) {
    SDL_Event press = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = BOARD_KEY}};
    return controls_action_of(controls, &press) == ACTION_NONE;
}

static void say_with_keys(Bytes *words, const Controls *controls, const char *sentence) {
    speak(words, "%s", controls_fill_in(controls, sentence).text);
}

static void say_keys(Bytes *words, const QuestView *view, const Controls *controls) {
    if (controls->touch.is_in_use) {
        speak(words, _("There are buttons to move, and one to read the whole board."));
        return;
    }
    const Board *board = &view->quest->board;
    say_with_keys(words, controls,
                  _("Move with {up}, {right}, {down} and {left}. {undo} undoes a move, {restart} "
                    "restarts, and {hint} gives a hint."));
    if (view->world->space->map.pull && board->crate_count > 0) {
        say_with_keys(words, controls, _("Hold {boost} to pull."));
    }
    if (board->snake_count > 1) {
        say_with_keys(words, controls, _("{switch} changes to another snake."));
    }
    if (map_has_tile(&view->world->space->map, TILE_CHECKPOINT)) {
        say_with_keys(words, controls, _("{checkpoint} goes back to the checkpoint."));
    }
    if (board_key_is_free(controls)) {
        // Translators: %s is a key.
        speak(words, _("%s reads the whole board."), key_label(BOARD_KEY).text);
    }
}

static void say_win(Bytes *words, const QuestView *view, const Controls *controls) {
    int moves = view->quest->moves.count;
    int par = view->world->space->map.par;
    speak(words, ngettext("Solved in %d move!", "Solved in %d moves!", moves), moves);
    if (par > 0) {
        // Translators: Par is the fewest moves that win.
        speak(words, _("Par is %d."), par);
    }
    if (!controls->touch.is_in_use) {
        speak(words, _("Press Enter to go on."));
    }
}

static void say_rewind(const Narrator *narrator, Bytes *words, const QuestView *view) {
    const Quest *quest = view->quest;
    int undone = narrator->moves.count - quest->moves.count;
    if (quest->moves.count == 0) {
        speak(words, _("Back at the start."));
    } else if (moves_are_equal(&quest->moves, &quest->checkpoint)) {
        speak(words, _("Back at the checkpoint."));
    } else if (undone > 0) {
        speak(words, ngettext("Undid %d move.", "Undid %d moves.", undone), undone);
    }
    say_surface_and_hand(words, view);
}

static void say_news(const Narrator *narrator, Bytes *words, const QuestView *view) {
    const Quest *quest = view->quest;
    int told = narrator->moves.count;
    if (quest->rewinds != narrator->rewinds ||
        moves_in_common(&quest->moves, &narrator->moves) < told) {
        say_rewind(narrator, words, view);
    } else if (quest->moves.count > told) {
        say_moves(words, view, max_int(told, quest->moves.count - MOST_MOVES_TOLD));
    }
    if (quest->refusals > narrator->refusals) {
        say_refusal(words, view);
    }
}

static void say_start(Bytes *words, const QuestView *view, const char *title,
                      const Controls *controls) {
    if (title[0]) {
        speak(words, "%s.", title);
    }
    say_goal_and_size(words, view);
    say_position(words, view);
    say_bearings(words, view);
    say_keys(words, view, controls);
}

void narrator_follow(Narrator *narrator, Bytes *words, const QuestView *view, const char *title,
                     const Controls *controls) {
    const Quest *quest = view->quest;
    bool has_moved = !moves_are_equal(&quest->moves, &narrator->moves);
    bool keys_have_turned = memcmp(view->keys, narrator->keys, sizeof view->keys) != 0;
    size_t size_before = words->size;
    if (quest->board.won) {
        if (has_moved) {
            say_win(words, view, controls);
        }
    } else if (!narrator->has_begun) {
        say_start(words, view, title, controls);
    } else {
        say_news(narrator, words, view);
        if (words->size > size_before || keys_have_turned || view->snake != narrator->snake) {
            say_position(words, view);
        }
        if (keys_have_turned) {
            say_bearings(words, view);
        }
    }
    end_line(words);
    narrator->has_begun = true;
    if (has_moved) {
        moves_copy(&narrator->moves, &quest->moves);
    }
    narrator->rewinds = quest->rewinds;
    narrator->refusals = quest->refusals;
    narrator->snake = view->snake;
    memcpy(narrator->keys, view->keys, sizeof narrator->keys);
}

void narrator_free(Narrator *narrator) {
    free(narrator->moves.items);
    *narrator = (Narrator){0};
}

const char *board_title(void) {
    return C_("quest", "Board");
}

const char *read_board_label(void) {
    return _("Read the whole board");
}
