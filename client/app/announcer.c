#include "app/announcer.h"

#include "play/play_state.h"
#include "play/quest_input.h"
#include "speech/board_words.h"
#include "speech/move_words.h"
#include "ui/score_card.h"

static void tell(Announcer *announcer, const char *line) {
    speak(&announcer->news, "%s", line);
    end_line(&announcer->news);
}

static void tell_if_new(Announcer *announcer, Text *told, const Text *text) {
    if (text->text[0] && strcmp(told->text, text->text) != 0) {
        tell(announcer, text->text);
    }
    *told = *text;
}

static void tell_chat(Announcer *announcer, const ChatLog *log) {
    Nanos told_until = announcer->last_chat;
    for (const ChatLine *line = log->lines; line < log->lines + log->count; line++) {
        const Chat *chat = &line->chat;
        if (line->heard <= told_until) {
            continue;
        }
        announcer->last_chat = line->heard;
        if (chat->name[0]) {
            tell(announcer, text_of("%s: %s", chat->name, chat->text).text);
        } else if (strcmp(chat->text, announcer->toast.text) != 0) {
            tell(announcer, chat->text);
        }
    }
}

static void tell_countdown(Announcer *announcer, const PlayScreen *play) {
    int seconds = play->state == PLAY_STARTING ? seconds_left_in_phase(&play->rules) : 0;
    if (seconds > 0 && announcer->seconds_to_start == 0) {
        tell(
            announcer,
            text_of(ngettext("Starting in %d second.", "Starting in %d seconds.", seconds), seconds)
                .text);
    } else if (seconds > 0 && seconds < announcer->seconds_to_start) {
        tell(announcer, text_of("%d", seconds).text);
    }
    announcer->seconds_to_start = seconds;
}

// A caption comes back after one that matters more, so each kind is remembered until all is quiet.
static void tell_caption(Announcer *announcer, const Caption *caption) {
    if (caption->kind < CAPTION_RULE) {
        for (int kind = 0; kind < CAPTION_KIND_COUNT; kind++) {
            announcer->captions[kind].text[0] = '\0';
        }
    } else if (caption->kind != CAPTION_TOAST) {
        Text text = caption->text;
        if (caption->footnote[0]) {
            text_append(&text, " %s", caption->footnote);
        }
        tell_if_new(announcer, &announcer->captions[caption->kind], &text);
    }
}

// Returns NULL unless a quest is on the screen, with no menu over it.
static const PlayScreen *quest_shown(ScreenStack *screens) {
    const PlayScreen *play = screens->game ? screens->game->play : NULL;
    if (!play || screen_stack_menu(screens) || !play_is_in_quest(play)) {
        return NULL;
    }
    const Scene *scene = play->match_view.scene;
    bool has_snake = scene && scene->followed != SNAKE_NONE &&
                     scene->followed < scene->match->quest.board.snake_count;
    return has_snake ? play : NULL;
}

static QuestView view_of(const PlayScreen *play) {
    const Scene *scene = play->match_view.scene;
    QuestView view = {.quest = &scene->match->quest,
                      .world = &scene->match->world,
                      .snake = scene->followed,
                      .pulls = quest_input_pulls(play)};
    for (int side = 0; side < SIDE_COUNT; side++) {
        Move move = {.snake = (uint8_t)view.snake, .side = (uint8_t)side};
        view.keys[side] = scene_key_of_move(scene, move);
    }
    return view;
}

static void tell_quest(Announcer *announcer, const PlayScreen *play) {
    QuestView view = view_of(play);
    const char *title = session_hides_map_words(play->connection->session)
                            ? ""
                            : translated_map_text(view.world->space->map.name);
    size_t size_before = announcer->news.size;
    narrator_follow(&announcer->narrator, &announcer->news, &view, title, &play->context->controls);
    if (announcer->board.size > 0 && announcer->news.size > size_before) {
        announcer->board.size = 0;
        say_board(&announcer->board, &view);
    }
}

static void note_map(Announcer *announcer, int games_begun, int map_generation) {
    if (games_begun != announcer->games_begun || map_generation != announcer->map_generation) {
        narrator_free(&announcer->narrator);
        announcer->board.size = 0;
        announcer->games_begun = games_begun;
        announcer->map_generation = map_generation;
    }
}

void announcer_update(Announcer *announcer, ScreenStack *screens) {
    tell_if_new(announcer, &announcer->toast, &screens->main_menu.context->toast.message);
    const PlayScreen *play = screens->game ? screens->game->play : NULL;
    if (!play) {
        return;
    }
    note_map(announcer, screens->games_begun, play->match_view.map_generation);
    if (quest_shown(screens)) {
        tell_quest(announcer, play);
    }
    if (!screen_stack_menu(screens)) {
        tell_caption(announcer, &play->match_view.hud.caption);
    }
    tell_countdown(announcer, play);
    tell_chat(announcer, &play->chat.log);
}

void announcer_read_board(Announcer *announcer, ScreenStack *screens) {
    const PlayScreen *play = quest_shown(screens);
    if (!play) {
        return;
    }
    QuestView view = view_of(play);
    announcer->board.size = 0;
    say_board(&announcer->board, &view);
    if (!view.quest->board.won) {
        say_position(&announcer->news, &view);
        end_line(&announcer->news);
    }
    bytes_append(&announcer->news, announcer->board.data, announcer->board.size);
}

void announcer_free(Announcer *announcer) {
    bytes_free(&announcer->news);
    bytes_free(&announcer->board);
    narrator_free(&announcer->narrator);
}
