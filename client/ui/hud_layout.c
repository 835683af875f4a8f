#include "ui/hud_layout.h"

static const float MARGIN = 10;
static const float GAP = 6;
static const float SHARES_HEIGHT = 12;
static const float SCORE_WIDTH = 196;
static const float SCORE_HEIGHT = 60;
static const float JOIN_WIDTH = 136;
static const float JOIN_HEIGHT = 44;
static const float GAIN_WIDTH = 220;
static const float GAIN_HEIGHT = 40;
static const float MOST_CAPTION_WIDTH = 680;
static const float LEAST_CHAT_HEIGHT = 66;
// The minimap is taller than it is wide by its title, and grows by this share for a fold.
static const float MINIMAP_TITLE_HEIGHT = 16;
static const float FOLD_GROWTH = 0.2f;
static const float MINIMAP_MARGINS = 24;
// The head and the cells ahead of it stay within this share of the shorter side from the middle.
static const float WAY_REACH = 0.3f;

typedef struct {
    Canvas *canvas;
    const HudNeeds *needs;
    Box *places;
    bool is_upright;
    bool is_small;
} Cutting;

// Cuts nothing, not even a gap, for a part that is left out.
static Box take_top(Box *space, float height) {
    return height > 0 ? cut_top(space, height, GAP) : (Box){0};
}

static Box take_bottom(Box *space, float height) {
    return height > 0 ? cut_bottom(space, height, GAP) : (Box){0};
}

static Box left_part(Box box, float width) {
    return cut_left(&box, width, 0);
}

static Box right_part(Box box, float width) {
    return cut_right(&box, width, 0);
}

static float minimap_width(const Cutting *cutting) {
    float width = cutting->is_small ? 120 : 184;
    if (cutting->needs->phase == HUD_IN_QUEST) {
        width = cutting->is_small ? 136 : SCORE_WIDTH;
    }
    return width * (1 + FOLD_GROWTH * cutting->needs->fold);
}

static float right_width(const Cutting *cutting) {
    if (cutting->needs->phase == HUD_IN_QUEST) {
        // Upright, the small buttons beside it must keep their rows.
        return cutting->is_upright ? fminf(minimap_width(cutting), 168) : minimap_width(cutting);
    }
    return cutting->is_small ? 168 : 258;
}

static float small_buttons_height(const Cutting *cutting, float width) {
    const TouchLayout *touch = cutting->needs->touch;
    return touch ? touch_small_buttons_height(cutting->canvas, touch, width) : 0;
}

static float actions_height(const Cutting *cutting, float width) {
    const TouchLayout *touch = cutting->needs->touch;
    return touch ? touch_actions_height(touch, width) : 0;
}

static float arrows_height(const Cutting *cutting) {
    const TouchLayout *touch = cutting->needs->touch;
    return touch ? touch_arrows_height(touch) : 0;
}

static float panel_width(const Cutting *cutting) {
    return glm_clamp(0.4f * cutting->canvas->width, 330, 460);
}

// The part is as near the middle of the screen as the row allows.
static Box near_middle(const Canvas *canvas, Box row, float width) {
    Box part = left_part(row, width);
    part.x += glm_clamp((canvas->width - part.width) / 2 - row.x, 0, row.width - part.width);
    return part;
}

static void place_foot(const Cutting *cutting, Box *space) {
    const HudNeeds *needs = cutting->needs;
    if (needs->has_replay_bar) {
        Box row = take_bottom(space, needs->touch ? touch_least_size(cutting->canvas) : 34);
        cutting->places[PLACE_REPLAY_BAR] = near_middle(cutting->canvas, row, MOST_CAPTION_WIDTH);
    }
    float count = 0;
    if (needs->has_count) {
        count = cutting->is_small ? 52 : 76;
    }
    float beside = needs->has_count ? count + GAP : 0;
    vec2s size = caption_size(cutting->canvas, needs->caption,
                              fminf(space->width - beside, MOST_CAPTION_WIDTH));
    // A board would jump if its room changed with each short caption.
    float least = needs->phase == HUD_IN_QUEST ? 38 : count;
    Box row = take_bottom(space, fminf(fmaxf(size.y, least), 0.5f * space->height));
    row = near_middle(cutting->canvas, row, size.x + beside);
    if (needs->has_count) {
        Box column = cut_left(&row, count, GAP);
        cutting->places[PLACE_COUNTDOWN] = cut_bottom(&column, count, 0);
    }
    cutting->places[PLACE_CAPTION] = cut_bottom(&row, size.y, 0);
}

// It is in the bottom right corner in every phase, so that it does not move from under the pointer.
static void place_join_button(const Cutting *cutting, Box *column) {
    if (cutting->needs->has_join_button) {
        cutting->places[PLACE_JOIN_BUTTON] =
            right_part(take_bottom(column, JOIN_HEIGHT), JOIN_WIDTH);
    }
}

static void place_controls(const Cutting *cutting, Box *column) {
    const HudNeeds *needs = cutting->needs;
    cutting->places[PLACE_SMALL_BUTTONS] =
        take_top(column, small_buttons_height(cutting, column->width));
    cutting->places[PLACE_STATUS] =
        take_top(column, STATUS_LINE_HEIGHT * (float)needs->status_lines);
}

static void place_left_column(const Cutting *cutting, Box column) {
    const HudNeeds *needs = cutting->needs;
    if (needs->panel_height > 0) {
        cutting->places[PLACE_PANEL] = take_top(&column, needs->panel_height);
    } else if (needs->has_score) {
        cutting->places[PLACE_SCORE] = left_part(take_top(&column, SCORE_HEIGHT), SCORE_WIDTH);
    }
    place_controls(cutting, &column);
    // A small screen shows the latest few rows, and more to someone who opens the chat.
    cutting->places[PLACE_CHAT] =
        cut_top(&column, cutting->is_small && !needs->is_typing ? 86 : 220, 0);
}

// The standings give way to a minimap that has grown.
static void place_right_column(const Cutting *cutting, Box column) {
    const HudNeeds *needs = cutting->needs;
    if (needs->has_flat_board) {
        cutting->places[PLACE_MINIMAP] = take_top(&column, SCORE_HEIGHT);
        cutting->places[PLACE_PREVIEWS] = take_top(&column, column.width * (float)needs->previews);
        return;
    }
    float least_above = needs->standings_height > 0 ? 58 * (1 - needs->fold) : 0;
    float width = fminf(fminf(minimap_width(cutting), column.width),
                        column.height - least_above - MINIMAP_TITLE_HEIGHT);
    float unused = (width - MINIMAP_MARGINS) * needs->map_flatness * (1 - needs->fold);
    float height = width > 60 ? width - unused + MINIMAP_TITLE_HEIGHT : 0;
    if (cutting->is_upright) {
        cutting->places[PLACE_STANDINGS] =
            take_top(&column, fminf(needs->standings_height, column.height - height - GAP));
        cutting->places[PLACE_MINIMAP] = right_part(take_top(&column, height), width);
        return;
    }
    cutting->places[PLACE_MINIMAP] = right_part(take_bottom(&column, height), width);
    cutting->places[PLACE_STANDINGS] = right_part(take_top(&column, needs->standings_height), 212);
    cutting->places[PLACE_PREVIEWS] =
        take_bottom(&column, 0.85f * column.width * (float)needs->previews);
}

static void place_thumbs_upright(const Cutting *cutting, Box *space) {
    float beside_arrows = space->width - TOUCH_ARROWS_WIDTH - GAP;
    Box row =
        take_bottom(space, fmaxf(arrows_height(cutting), actions_height(cutting, beside_arrows)));
    cutting->places[PLACE_ARROWS] = cut_left(&row, TOUCH_ARROWS_WIDTH, GAP);
    cutting->places[PLACE_ACTIONS] = row;
}

// The board is as wide as the screen, so the rest lies in rows above it.
static void place_flat_board_upright(const Cutting *cutting, Box *space) {
    Box row = take_top(space, SCORE_HEIGHT);
    cutting->places[PLACE_MINIMAP] = cut_right(&row, right_width(cutting), GAP);
    cutting->places[PLACE_SCORE] = row;
    place_controls(cutting, space);
    if (cutting->needs->previews > 0) {
        cutting->places[PLACE_PREVIEWS] =
            take_top(space, glm_clamp(0.27f * space->height, 96, 170));
    }
}

static void place_play_upright(const Cutting *cutting, Box *space) {
    const HudNeeds *needs = cutting->needs;
    const Canvas *canvas = cutting->canvas;
    place_thumbs_upright(cutting, space);
    place_join_button(cutting, space);
    place_foot(cutting, space);
    if (needs->has_flat_board) {
        place_flat_board_upright(cutting, space);
        return;
    }
    float height = canvas->height / 2 - WAY_REACH * canvas->width - space->y;
    if (needs->phase == HUD_IN_QUEST) {
        float left = SCORE_HEIGHT + GAP +
                     small_buttons_height(cutting, space->width - right_width(cutting) - GAP);
        height = fmaxf(left + (STATUS_LINE_HEIGHT + GAP) * (float)needs->status_lines,
                       right_width(cutting) + MINIMAP_TITLE_HEIGHT);
    }
    Box head = take_top(space, fmaxf(height, needs->panel_height));
    if (needs->panel_height == 0) {
        place_right_column(cutting, cut_right(&head, right_width(cutting), GAP));
    }
    place_left_column(cutting, head);
    cutting->places[PLACE_PREVIEWS] = take_top(space, needs->previews > 0 ? 96 : 0);
}

static float left_width(const Cutting *cutting) {
    if (cutting->needs->panel_height > 0) {
        return panel_width(cutting);
    }
    if (cutting->needs->touch) {
        return fmaxf(touch_small_buttons_width(cutting->canvas, 4), SCORE_WIDTH);
    }
    return cutting->is_small ? SCORE_WIDTH : 300;
}

static void place_play_sideways(const Cutting *cutting, Box *space) {
    const HudNeeds *needs = cutting->needs;
    Box *places = cutting->places;
    // With no thumbs to make room for, a quest needs only one column.
    if (needs->phase == HUD_IN_QUEST && !needs->touch) {
        Box column = cut_right(space, right_width(cutting), GAP);
        places[PLACE_SCORE] = take_top(&column, SCORE_HEIGHT);
        place_join_button(cutting, &column);
        place_controls(cutting, &column);
        place_right_column(cutting, column);
        place_foot(cutting, space);
        return;
    }
    Box right = cut_right(space, right_width(cutting), GAP);
    places[PLACE_ACTIONS] = take_bottom(&right, actions_height(cutting, right.width));
    place_join_button(cutting, &right);
    place_right_column(cutting, right);
    if (!needs->touch) {
        place_foot(cutting, space);
    }
    Box left = cut_left(space, left_width(cutting), GAP);
    places[PLACE_ARROWS] =
        left_part(take_bottom(&left, arrows_height(cutting)), TOUCH_ARROWS_WIDTH);
    place_left_column(cutting, left);
    if (needs->touch) {
        place_foot(cutting, space);
    }
}

// Returns the stage. What comes and goes between rounds lies over its edges, so that the world
// keeps still.
static Box place_results(const Cutting *cutting, Box *space) {
    const HudNeeds *needs = cutting->needs;
    Box *places = cutting->places;
    if (cutting->is_upright) {
        place_join_button(cutting, space);
    }
    if (needs->panel_height > 0 && cutting->is_upright) {
        places[PLACE_PANEL] = box_centred(
            take_bottom(space, fminf(needs->panel_height, 0.5f * space->height)), 460, INFINITY);
    } else if (needs->panel_height > 0) {
        Box column = cut_left(space, panel_width(cutting), GAP);
        places[PLACE_PANEL] = box_centred(column, column.width, needs->panel_height);
    }
    Box stage = *space;
    place_controls(cutting, space);
    if (cutting->is_upright) {
        cut_top(&stage, places[PLACE_SMALL_BUTTONS].height, 0);
    }
    if (!cutting->is_upright) {
        place_join_button(cutting, space);
    }
    float size = actions_height(cutting, space->width);
    if (size > 0) {
        Box column = cut_right(space, size, GAP);
        places[PLACE_ACTIONS] = take_bottom(&column, actions_height(cutting, size));
    }
    place_foot(cutting, space);
    return stage;
}

// Where the left column is too short for the chat, it has to take some of the middle.
static void widen_chat(const Cutting *cutting, Box *space) {
    const HudNeeds *needs = cutting->needs;
    Box *chat = &cutting->places[PLACE_CHAT];
    if (needs->is_typing && (needs->touch || chat->height < 2 * LEAST_CHAT_HEIGHT)) {
        *chat = left_part(take_top(space, 180), 400);
    } else if (needs->has_chat && chat->height < LEAST_CHAT_HEIGHT) {
        bool goes_below = cutting->is_upright && needs->phase == HUD_IN_ROUND;
        float height = cutting->is_small ? LEAST_CHAT_HEIGHT : 2 * LEAST_CHAT_HEIGHT;
        *chat = left_part(goes_below ? take_bottom(space, height) : take_top(space, height), 400);
    }
}

// Upright, the top of the middle is the way ahead, so it borrows the chat's place if that is free.
static void place_gain(const Cutting *cutting, Box *space) {
    Box *chat = &cutting->places[PLACE_CHAT];
    Box row;
    if (!cutting->is_upright) {
        row = take_top(space, GAIN_HEIGHT);
    } else if (!cutting->needs->has_chat && !cutting->needs->is_typing &&
               chat->height >= GAIN_HEIGHT) {
        row = take_top(chat, GAIN_HEIGHT);
    } else {
        row = take_bottom(space, GAIN_HEIGHT);
    }
    cutting->places[PLACE_GAIN] = near_middle(cutting->canvas, row, GAIN_WIDTH);
}

HudLayout hud_layout(Canvas *canvas, const HudNeeds *needs) {
    HudLayout layout = {0};
    Cutting cutting = {.canvas = canvas,
                       .needs = needs,
                       .places = layout.places,
                       .is_upright = canvas->height > 1.2f * canvas->width,
                       .is_small = canvas_is_small(canvas)};
    // Held sideways, a long phone's camera and round corners take some of its sides.
    bool has_notch = needs->touch && canvas->width > 2 * canvas->height;
    Box space = box_inset((Box){0, 0, canvas->width, canvas->height},
                          has_notch ? 3 * MARGIN : MARGIN, MARGIN);
    if (needs->has_shares) {
        layout.places[PLACE_SHARES] = take_top(&space, SHARES_HEIGHT);
    }
    if (needs->phase == HUD_BETWEEN_ROUNDS) {
        layout.stage = place_results(&cutting, &space);
        widen_chat(&cutting, &space);
        return layout;
    }
    if (cutting.is_upright) {
        place_play_upright(&cutting, &space);
    } else {
        place_play_sideways(&cutting, &space);
    }
    widen_chat(&cutting, &space);
    layout.stage = space;
    if (needs->phase == HUD_IN_ROUND) {
        place_gain(&cutting, &space);
    }
    return layout;
}
