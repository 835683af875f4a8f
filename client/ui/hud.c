#include "ui/hud.h"

#include "base/numbers.h"
#include "scene/palette.h"
#include "system/files.h"
#include "ui/fold_preview.h"
#include "ui/labels.h"
#include "ui/minimap.h"
#include "ui/standings.h"
#include "ui/wedge_outlines.h"

static void draw_own_state(Canvas *canvas, const Match *match, int seat) {
    const World *world = &match->world;
    const Snake *snake = &world->snakes[seat];
    TextStyle style = {13, FAINT_INK};
    vec2s at = v2(30, 77);
    if (!snake->alive) {
        canvas_text(canvas, at, style, match->players[seat].tally.lasted ? "Out" : "Get ready…");
    } else if (world->land) {
        int cells = world->land->holdings[seat].count;
        canvas_text(canvas, at, style, "Land %d · +%d a second", cells,
                    cells / CELLS_PER_LAND_POINT);
    } else if (world->rules.keeps_tails) {
        canvas_text(canvas, at, style, "+1 for each rival's crash");
    } else {
        canvas_text(canvas, at, style, "Length %d · +%d per bite", snake_length(snake),
                    match_food_points(snake_length(snake) + 1));
    }
}

static void draw_score(Canvas *canvas, const Scene *scene, bool own) {
    const Match *match = scene->match;
    int seat = scene->followed;
    const Player *player = &match->players[seat];
    canvas_box(canvas, (Box){16, 16, 196, 78}, 12, PANEL);
    float width =
        canvas_text(canvas, v2(30, 44),
                    (TextStyle){34, colour_for_screen(player_colour(match, seat), 1), .bold = true},
                    "%d", player->tally.score);
    canvas_text(canvas, v2(38 + width, 51), (TextStyle){13, FAINT_INK}, "point%s",
                plural_ending(player->tally.score));
    if (own) {
        draw_own_state(canvas, match, seat);
    } else {
        canvas_text(canvas, v2(30, 77), (TextStyle){13, INK, .bold = true, .most_width = 172},
                    "Watching %s", player->profile.name);
    }
    if (match->options.handed_fruit && match->world.space->can_mirror &&
        !match->world.rules.keeps_tails && scene->poses[seat].alive) {
        bool left = scene->poses[seat].head_segment.mirrored;
        canvas_text(
            canvas, v2(200, 29),
            (TextStyle){
                13, colour_for_screen(item_colour(left ? ITEM_LEFT_FRUIT : ITEM_RIGHT_FRUIT), 1),
                ALIGN_RIGHT, true},
            left ? "Eats L" : "Eats R");
    }
}

static int beats_until(const Match *match, Tick tick, int ticks_per_beat) {
    Tick left = tick - match->world.tick;
    return left > 0 ? (int)((left + ticks_per_beat - 1) / ticks_per_beat) : 0;
}

static int seconds_left(const Match *match) {
    return beats_until(match, match->phase_ends, match_ticks_per_second(match));
}

static void draw_clock(Canvas *canvas, const Match *match) {
    const World *world = &match->world;
    int seconds = seconds_left(match);
    int alive = 0;
    for (int id = 0; id < world->snake_capacity; id++) {
        alive += world->snakes[id].alive;
    }
    char text[48];
    int size = snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    if (match_rules(match)->points_to_win) {
        size = seconds > 30 ? snprintf(text, sizeof text, "First to %d",
                                       match_rules(match)->points_to_win(match))
                            : size;
    }
    if (match_rules(match)->one_life) {
        snprintf(text + size, sizeof text - (size_t)size, " · %d alive", alive);
    }
    bool narrow = canvas_is_narrow(canvas);
    canvas_pill(canvas, narrow ? 128 : 38,
                (TextStyle){narrow ? 16 : 22, seconds <= 10 ? ALARM : INK, .bold = true}, text);
}

void hud_draw_count(Canvas *canvas, float x, int number) {
    canvas_text(canvas, v2(x, fmaxf(0.27f * canvas->height, 140)),
                (TextStyle){canvas_is_small(canvas) ? 52 : 80, faded(number ? INK : GOLD, 0.9f),
                            ALIGN_CENTRE, true, .backed = true},
                number ? "%d" : "Go!", number);
}

// To the first step of survival, or the last moments before an arena's round starts or ends.
static void draw_countdown(Canvas *canvas, const Match *match) {
    const World *world = &match->world;
    // The start is counted in the game's own time, as its beeps are.
    int seconds = match_rules(match)->one_life
                      ? beats_until(match, world->first_step, TICKS_PER_SECOND)
                      : seconds_left(match);
    bool go = match_rules(match)->one_life && seconds == 0 &&
              world->tick < world->first_step + TICKS_PER_SECOND / 2;
    // The results count down too, and on a small canvas they leave no room beside them.
    if ((go || (seconds > 0 && seconds <= 3)) && (match->playing || !canvas_is_small(canvas))) {
        hud_draw_count(canvas, canvas->width * (match->playing ? 0.5f : 0.75f), seconds);
    }
}

vec2s hud_quest_note_corner(const Canvas *canvas) {
    return canvas_is_narrow(canvas) ? v2(20, 104) : v2(228, 16);
}

void hud_draw_quest_note(Canvas *canvas, const char *text) {
    vec2s corner = hud_quest_note_corner(canvas);
    TextStyle style = {16, INK, ALIGN_CENTRE,
                       .most_width = fminf(canvas->width - corner.x - 52, 620)};
    Paragraph note = canvas_wrap(canvas, style, text);
    float middle = fmaxf(canvas->width / 2, corner.x + 16 + note.width / 2);
    canvas_box(
        canvas,
        (Box){middle - note.width / 2 - 18, corner.y, note.width + 36, 24 * (float)note.count + 20},
        12, faded(PANEL, 1.3f));
    canvas_paragraph(canvas, v2(middle, corner.y + 22), style, 24, &note);
}

static void draw_quest(Canvas *canvas, const Scene *scene) {
    const Map *map = scene_map(scene);
    int moves = scene->match->quest.moves.count;
    canvas_box(canvas, (Box){16, 16, 196, 78}, 12, PANEL);
    canvas_text(canvas, v2(30, 38), (TextStyle){15, INK, .bold = true, .most_width = 170}, "%s",
                map->name);
    float width =
        canvas_text(canvas, v2(30, 69),
                    (TextStyle){26, moves <= map->par ? GOLD : INK, .bold = true}, "%d", moves);
    canvas_text(canvas, v2(38 + width, 73), (TextStyle){13, FAINT_INK}, "move%s%s%.0d",
                plural_ending(moves), map->par ? " · par " : "", map->par);
}

static void draw_quest_hud(Canvas *canvas, const Scene *scene, HudOptions options) {
    if (scene->view == VIEW_UNFOLDED) {
        wedge_outlines_draw(canvas, options.inside_frame);
    }
    labels_draw(canvas, scene, options.inside_frame);
    fold_previews_draw(canvas, scene, options.minimap,
                       minimap_draw(canvas, scene, options.minimap));
    draw_quest(canvas, scene);
}

void hud_draw(Canvas *canvas, const Scene *scene, HudOptions options) {
    const Match *match = scene->match;
    if (match_is_quest(match)) {
        if (match->playing) {
            draw_quest_hud(canvas, scene, options);
        }
        return;
    }
    if (options.is_starting) {
        canvas_pill(canvas, 38, (TextStyle){22, INK, .bold = true},
                    path_of("%s on %s", match_rules(match)->title, scene_map(scene)->name).text);
        hud_draw_count(canvas, canvas->width / 2, max_int(seconds_left(match), 1));
        return;
    }
    if (match->playing) {
        labels_draw(canvas, scene, options.inside_frame);
        minimap_draw(canvas, scene, options.minimap);
    }
    draw_countdown(canvas, match);
    if (!match->playing) {
        standings_draw_results(canvas, match, options.own, seconds_left(match));
        return;
    }
    if (scene->followed != SNAKE_NONE) {
        draw_score(canvas, scene, scene->followed == options.own);
    }
    draw_clock(canvas, match);
    standings_draw_corner(canvas, match, scene->followed);
    if (options.shows_scores) {
        standings_draw_table(canvas, match, options.own);
    }
}

float hud_draw_caption(Canvas *canvas, float bottom, TextStyle style, const char *text) {
    // Sideways, the thumbs leave the middle free, but for a row of small buttons.
    bool between_thumbs = canvas->foot > 0 && !canvas_is_narrow(canvas);
    float right = between_thumbs ? canvas->width - 220 : minimap_room(canvas).x - 10;
    bottom = fminf(bottom, canvas->height - (between_thumbs ? 64 : canvas->foot + 8));
    style.align = ALIGN_CENTRE;
    style.most_width = right - (between_thumbs ? 220.0f : 16) - 2 * style.size;
    Paragraph paragraph = canvas_wrap(canvas, style, text);
    float row_height = 1.4f * style.size;
    Box panel = {.width = paragraph.width + 2 * style.size,
                 .height = row_height * (float)paragraph.count + 0.6f * style.size};
    panel.x = fminf((canvas->width - panel.width) / 2, right - panel.width);
    panel.y = bottom - panel.height;
    canvas_box(canvas, panel, style.size, faded(PANEL, style.colour.w));
    canvas_paragraph(canvas, v2(panel.x + panel.width / 2, panel.y + style.size), style, row_height,
                     &paragraph);
    return panel.y;
}

float hud_draw_hint(Canvas *canvas, const char *text, float strength) {
    return strength > 0 ? hud_draw_caption(canvas, canvas->height - 16,
                                           (TextStyle){14, faded(INK, strength)}, text)
                        : canvas->height;
}

void hud_draw_notice(Canvas *canvas, const char *title, const char *detail, float progress) {
    const float row_height = 24;
    TextStyle style = {16, FAINT_INK, ALIGN_CENTRE, .most_width = fminf(canvas->width - 96, 720)};
    Paragraph paragraph = canvas_wrap(canvas, style, detail);
    Box panel = {.width = fmaxf(paragraph.width, 300) + 64,
                 .height = 76 + row_height * (float)paragraph.count +
                           (paragraph.count ? 10.0f : 0) + (progress >= 0 ? 20.0f : 0)};
    panel.x = (canvas->width - panel.width) / 2;
    panel.y = (canvas->height - panel.height) / 2;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.3f));
    canvas_text(canvas, v2(canvas->width / 2, panel.y + 38),
                (TextStyle){26, INK, ALIGN_CENTRE, true}, "%s", title);
    canvas_paragraph(canvas, v2(canvas->width / 2, panel.y + 78), style, row_height, &paragraph);
    if (progress >= 0) {
        Box bar = {panel.x + 32, panel.y + panel.height - 28, panel.width - 64, 6};
        canvas_box(canvas, bar, 3, faded(INK, 0.2f));
        bar.x += progress > 1 ? 0.375f * bar.width * (1 - cosf(3 * progress)) : 0;
        bar.width *= progress > 1 ? 0.25f : progress;
        canvas_box(canvas, bar, 3, GOLD);
    }
}

float hud_left_bottom(const Canvas *canvas) {
    return canvas->height - canvas->foot -
           (canvas->foot > 0 && !canvas_is_narrow(canvas) ? 20.0f : 66);
}

void hud_draw_connection(Canvas *canvas, int ping_ms, int loss_percent, const char *invitation) {
    bool poor = ping_ms >= 200 || loss_percent >= 5;
    // In steps, so that it does not flicker.
    canvas_text(canvas, v2(22, hud_left_bottom(canvas) - 12),
                (TextStyle){13, poor ? ALARM : FAINT_INK, .backed = true}, "%d ms · %d%% loss",
                (ping_ms + 4) / 5 * 5, loss_percent);
    if (invitation[0]) {
        canvas_text(canvas, v2(22, hud_left_bottom(canvas) - 34),
                    (TextStyle){14, INK, .bold = true, .backed = true}, "%s", invitation);
    }
}
