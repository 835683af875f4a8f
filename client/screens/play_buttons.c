#include "screens/play_buttons.h"

#include "ui/touch_buttons.h"

static KeyButton button_for(const PlayScreen *play, bool wanted, const char *label, Action action) {
    return (KeyButton){wanted ? label : NULL, controls_key(&play->context->controls, action)};
}

static void add_quest_buttons(const PlayScreen *play, TouchLayout *layout) {
    const Match *match = play->match_view.scene->match;
    const Map *map = &match->world.space->map;
    layout->arrows = match->playing ? SIDE_COUNT : 0;
    layout->large[0] = match->playing ? button_for(play, true, "Undo", ACTION_UNDO)
                                      : (KeyButton){"Next", SDL_SCANCODE_RETURN};
    layout->large[1] =
        button_for(play, match->playing && map->pull && match->quest.board.crate_count > 0, "Pull",
                   ACTION_BOOST);
    layout->large[layout->large[1].label ? 2 : 1] = button_for(
        play, match->playing && match->quest.board.snake_count > 1, "Other", ACTION_SWITCH);
    layout->small[3] = button_for(play, true, "Again", ACTION_RESTART);
    layout->small[4] =
        button_for(play, match->quest.checkpoint.count > 0, "Flag", ACTION_CHECKPOINT);
    layout->small[5] = button_for(play, map->hint[0], "Hint", ACTION_HINT);
}

void play_buttons_draw(const PlayScreen *play) {
    Context *context = play->context;
    const Scene *scene = play->match_view.scene;
    TouchLayout layout = {
        .small = {{"Menu", SDL_SCANCODE_ESCAPE},
                  button_for(play, true, "View", ACTION_VIEW),
                  button_for(play, !play_screen_can_pause(play), "Chat", ACTION_CHAT)}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        layout.directions[side] = controls_key(&context->controls, (Action)side);
    }
    if (match_is_quest(scene->match)) {
        add_quest_buttons(play, &layout);
    } else if (scene->match->playing) {
        layout.arrows = scene->steady && scene->follows_own ? SIDE_COUNT : 2;
        layout.large[0] = button_for(play, scene->follows_own, "Boost", ACTION_BOOST);
        layout.large[1] = button_for(play,
                                     scene->follows_own && scene->followed != SNAKE_NONE &&
                                         scene->poses[scene->followed].held.present,
                                     "Fire", ACTION_FIRE);
        layout.small[3] = button_for(play, true, "World", ACTION_OVERVIEW);
    }
    touch_buttons_draw(&context->canvas, &context->controls.touch, &layout,
                       window_size(&context->window));
}
