#include "app/screen_stack.h"

#include "editor/editor_pages.h"
#include "menu/pages.h"
#include "play/play_lobby.h"
#include "play/play_pause.h"
#include "play/play_profile.h"
#include "play/split_screen.h"
#include "system/translate.h"

void screen_stack_init(ScreenStack *stack, Context *context) {
    *stack = (ScreenStack){.backdrop.match_view = {.context = context, .view = VIEW_SURFACE},
                           .main_menu = {.context = context,
                                         .form.canvas = &context->canvas,
                                         .backdrop = &stack->backdrop},
                           .game_menu = {.context = context, .form.canvas = &context->canvas}};
}

static void replace_game(ScreenStack *stack, Screen *game) {
    // Its pages may be using the game's session.
    menu_close_all(&stack->game_menu);
    if (stack->game) {
        stack->game->destroy(stack->game);
    }
    stack->game = stack->game_menu.screen = game;
    stack->games_begun++;
    stack->game_menu.play = game ? game->play : NULL;
    stack->game_menu.form.event_count = stack->main_menu.form.event_count = 0;
}

void screen_stack_free(ScreenStack *stack) {
    replace_game(stack, NULL);
    menu_close_all(&stack->main_menu);
    backdrop_free(&stack->backdrop);
    dropped_files_free(&stack->dropped);
}

void screen_stack_show_title(ScreenStack *stack) {
    replace_game(stack, NULL);
    menu_close_all(&stack->main_menu);
    menu_open(&stack->main_menu, &TITLE_PAGE);
}

void screen_stack_show_game(ScreenStack *stack, Screen *game) {
    replace_game(stack, game);
    context_trace(stack->game_menu.context, "page", "none");
}

bool screen_stack_show_editor(ScreenStack *stack, MapToEdit *map, Error *error) {
    Editor *editor = editor_create(stack->main_menu.context, map->file.text, &map->copy, error);
    if (!editor) {
        return false;
    }
    // Leaving the editor leads to where the map is kept.
    if (stack->game || stack->main_menu.depth <= 1) {
        screen_stack_show_title(stack);
        menu_open(&stack->main_menu, &MAPS_PAGE);
    }
    open_editor(&stack->main_menu, editor);
    return true;
}

static void cancel_game(ScreenStack *stack) {
    // A game from the command line has no page under it.
    if (stack->main_menu.depth == 0) {
        screen_stack_show_title(stack);
        return;
    }
    replace_game(stack, NULL);
    menu_resume(&stack->main_menu);
}

Menu *screen_stack_menu(ScreenStack *stack) {
    Menu *menu = stack->game ? &stack->game_menu : &stack->main_menu;
    return menu->depth > 0 ? menu : NULL;
}

int screen_stack_depth(const ScreenStack *stack) {
    int depth = stack->main_menu.depth > 0 ? stack->main_menu.depth - 1 : 0;
    if (!stack->game) {
        return depth;
    }
    const Menu *menu = &stack->game_menu;
    const Page *lowest = menu->depth > 0 ? menu->stack[0].page : NULL;
    // The game opens these by itself, so they stand for it.
    bool is_game = lowest == &LOBBY_PAGE || lowest == &NAME_PAGE || lowest == &FAILURE_PAGE;
    return depth + menu->depth + (is_game ? 0 : 1);
}

static void handle_game_event(ScreenStack *stack, const SDL_Event *event) {
    Screen *game = stack->game;
    const PlayScreen *play = game->play;
    bool leaves = event_is_key(event, SDL_SCANCODE_ESCAPE) ||
                  event_is_button(event, SDL_CONTROLLER_BUTTON_START);
    bool unfocused =
        event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    bool clicks = event->type == SDL_MOUSEBUTTONDOWN && game->started;
    if (play && play->connection->request.is_trial && (leaves || event_is_key(event, TRY_KEY))) {
        cancel_game(stack);
        return;
    }
    if (clicks && play && !play_is_offline(play) &&
        controls_is_held(&play->context->controls, ACTION_SCORES)) {
        menu_open(&stack->game_menu, &PLAYERS_PAGE);
        return;
    }
    // A split screen has no buttons for a finger, so a tap anywhere stands for Menu.
    if (clicks && event->button.which == SDL_TOUCH_MOUSEID && play &&
        play->connection->request.hello.guests) {
        menu_open(&stack->game_menu, &PAUSE_PAGE);
        return;
    }
    if (game->handle_event(game, event, clock_now())) {
        return;
    }
    if (!game->started && (leaves || event_is_button(event, SDL_CONTROLLER_BUTTON_B) ||
                           event->type == SDL_MOUSEBUTTONDOWN)) {
        cancel_game(stack);
    } else if (leaves && play && play_teaches(play) && play->lessons.current == LESSON_NONE) {
        menu_open(&stack->game_menu, &WELCOME_PAGE);
    } else if (leaves || (unfocused && play && play_pause_follows_focus(play)) ||
               (clicks && event->button.button == SDL_BUTTON_RIGHT)) {
        menu_open(&stack->game_menu, &PAUSE_PAGE);
    }
}

// A dropped file must end neither a game nor the editor.
static bool is_busy(const ScreenStack *stack) {
    return stack->game || editor_in(&stack->main_menu);
}

void screen_stack_take_file(ScreenStack *stack, const char *path) {
    dropped_files_take(&stack->dropped, path, is_busy(stack));
}

void screen_stack_show_files(ScreenStack *stack) {
    Menu *menu = &stack->main_menu;
    if (is_busy(stack) || dropped_files_are_none(&stack->dropped)) {
        dropped_files_tell(&stack->dropped, &menu->context->toast);
        return;
    }
    screen_stack_show_title(stack);
    Screen *replay = dropped_files_show(&stack->dropped, menu);
    if (replay) {
        screen_stack_show_game(stack, replay);
    }
}

void screen_stack_handle_event(ScreenStack *stack, const SDL_Event *event) {
    if (event->type == SDL_DROPFILE) {
        screen_stack_take_file(stack, event->drop.file);
        SDL_free(event->drop.file);
        return;
    }
    if (event->type == SDL_DROPCOMPLETE) {
        screen_stack_show_files(stack);
        return;
    }
    Menu *menu = screen_stack_menu(stack);
    if (!menu) {
        handle_game_event(stack, event);
        return;
    }
    menu_handle_event(menu, event);
}

bool screen_stack_ask_to_quit(ScreenStack *stack) {
    Menu *menu = &stack->game_menu;
    if (!menu->play || !play_lobby_is_hosting(menu->play) ||
        (menu->depth > 0 && menu->stack[menu->depth - 1].page == &LEAVE_PAGE)) {
        return true;
    }
    leave_game(menu, MENU_QUIT);
    return false;
}

// The lobby comes and goes as the server says.
static void follow_lobby(Menu *menu) {
    bool wanted = menu->play->state == PLAY_LOBBY;
    bool shows_lobby = menu->depth == 1 && menu->stack[0].page == &LOBBY_PAGE;
    if ((menu->depth == 0 || shows_lobby) && play_profile_needs_name(menu->play)) {
        // With no lobby under it, the page stays if the host starts meanwhile.
        menu_close_all(menu);
        menu_open(menu, &NAME_PAGE);
    } else if (wanted && menu->depth == 0) {
        menu_open(menu, &LOBBY_PAGE);
    } else if (!wanted && menu->depth > 0 && menu->stack[0].page == &LOBBY_PAGE) {
        menu_close_all(menu);
        context_trace(menu->context, "page", "none");
    }
}

static void join_watched_game(ScreenStack *stack) {
    const PlayScreen *play = stack->game->play;
    PlayRequest request = connection_way_back(play->connection);
    request.hello.spectator = false;
    screen_stack_show_game(stack, split_screen_create(play->context, &request));
}

// This page sends a win to the board. It is still open, unless a link or the command line started
// the puzzle.
static void show_daily_page(ScreenStack *stack) {
    Day day = stack->game->play->connection->request.daily.day;
    bool has_page = stack->main_menu.depth > 0;
    cancel_game(stack);
    if (!has_page) {
        open_daily_page(&stack->main_menu, day);
    }
}

static bool returns_to_page(const ScreenStack *stack) {
    return stack->game && stack->game->play && play_returns_to_page(stack->game->play);
}

static void show_quest_map(ScreenStack *stack) {
    Menu *menu = &stack->main_menu;
    stack->game->play->wants_quest_map = false;
    // A host is asked first, since the others may lose their game.
    if (play_lobby_is_hosting(stack->game->play)) {
        leave_game(&stack->game_menu, MENU_CANCEL_GAME);
        return;
    }
    if (returns_to_page(stack) ||
        (menu->depth > 0 && menu->stack[menu->depth - 1].page == &QUESTS_PAGE)) {
        cancel_game(stack);
        return;
    }
    const PlayRequest *played = &stack->game->play->connection->request;
    PlayRequest request = {.server = played->server};
    memcpy(request.hello.password, played->hello.password, sizeof request.hello.password);
    screen_stack_show_title(stack);
    menu_open_with(menu, &QUESTS_PAGE, &request, sizeof request);
}

bool screen_stack_update(ScreenStack *stack, Nanos now, float seconds) {
    Screen *game = stack->game;
    Menu *menu = &stack->game_menu;
    if (!game) {
        return menu_update(&stack->main_menu, now);
    }
    game->covered = menu->depth > 0;
    game->update(game, now, seconds);
    if (game->failure.text[0] && (menu->depth == 0 || menu->stack[0].page != &FAILURE_PAGE)) {
        menu_close_all(menu);
        menu_open(menu, &FAILURE_PAGE);
    }
    if (game->play && game->play->wants_quest_map && play_is_daily(game->play)) {
        show_daily_page(stack);
        return true;
    }
    if (game->play && game->play->wants_quest_map) {
        show_quest_map(stack);
        return true;
    }
    if (game->play && game->play->wants_map_page) {
        game->play->wants_map_page = false;
        if (menu->depth == 0) {
            menu_open(menu, &THIS_MAP_PAGE);
        }
    }
    if (game->play && game->play->wants_to_join) {
        join_watched_game(stack);
        return true;
    }
    if (game->play) {
        play_profile_update(game->play, menu->depth > 0 && menu->is_typing_name, now);
        follow_lobby(menu);
    }
    bool menu_changes = menu_update(menu, now);
    return menu_changes || !game->still;
}

void screen_stack_draw(ScreenStack *stack, const Target *target, Nanos now, float seconds) {
    const OpenPage *behind = menu_page_behind(&stack->main_menu);
    if (stack->game) {
        stack->game->draw(stack->game, target, now, seconds);
    } else if (behind) {
        behind->page->draw_behind(&stack->main_menu, behind->state, target);
    } else {
        backdrop_draw(&stack->backdrop, target, seconds);
    }
}

static void edit_map(ScreenStack *stack, MapToEdit *map) {
    Error error;
    if (stack->game && editor_in(&stack->main_menu)) {
        bytes_free(&map->copy);
        cancel_game(stack);
    } else if (!screen_stack_show_editor(stack, map, &error)) {
        toast_show(&stack->main_menu.context->toast, _("The map cannot be edited: %s"), error.text);
    }
}

bool screen_stack_run_menu(ScreenStack *stack) {
    Menu *menu = screen_stack_menu(stack);
    MenuCommand command = menu ? menu_run(menu) : MENU_STAY;
    if (command == MENU_SHOW_SCREEN) {
        screen_stack_show_game(stack, menu->new_screen);
    } else if (command == MENU_CANCEL_GAME ||
               (command == MENU_LEAVE_GAME && returns_to_page(stack))) {
        cancel_game(stack);
    } else if (command == MENU_EDIT_MAP) {
        edit_map(stack, &menu->map_to_edit);
    } else if (command == MENU_LEAVE_GAME) {
        screen_stack_show_title(stack);
    }
    // What was typed after the key that closed the menu is for the game.
    while (!screen_stack_menu(stack) && stack->game_menu.form.event_count > 0) {
        SDL_Event event = form_dequeue(&stack->game_menu.form);
        handle_game_event(stack, &event);
    }
    return command == MENU_QUIT;
}
