#include "ui/hud.h"

#include "base/numbers.h"
#include "scene/palette.h"
#include "ui/labels.h"
#include "ui/minimap.h"
#include "ui/standings.h"

Box minimap_room(const Canvas *canvas) {
    // On a phone held sideways, it has to fit between the standings and the thumb.
    float side =
        canvas_is_small(canvas) ? glm_clamp(canvas->height - canvas->foot - 134, 88, 136) : 216;
    return (Box){canvas->width - 16 - side, canvas->height - canvas->foot - 36 - side, side,
                 side + 20};
}

static void draw_own_state(Canvas *canvas, const Match *match, int seat) {
    const World *world = &match->world;
    const Snake *snake = &world->snakes[seat];
    TextStyle style = {.size = 13, .colour = FAINT_INK};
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
    float width = canvas_text(
        canvas, v2(30, 44),
        (TextStyle){
            .size = 34, .colour = colour_for_screen(player_colour(match, seat), 1), .bold = true},
        "%d", player->tally.score);
    canvas_text(canvas, v2(38 + width, 51), (TextStyle){.size = 13, .colour = FAINT_INK}, "point%s",
                plural_ending(player->tally.score));
    if (own) {
        draw_own_state(canvas, match, seat);
    } else {
        canvas_text(canvas, v2(30, 77),
                    (TextStyle){.size = 13, .colour = INK, .bold = true, .most_width = 172},
                    "Watching %s", player->profile.name);
    }
    if (match->options.handed_fruit && match->world.space->can_mirror &&
        !match->world.rules.keeps_tails && scene->poses[seat].alive) {
        bool left = scene->poses[seat].head_segment.mirrored;
        canvas_text(canvas, v2(200, 29),
                    (TextStyle){.size = 13,
                                .colour = colour_for_screen(
                                    item_colour(left ? ITEM_LEFT_FRUIT : ITEM_RIGHT_FRUIT), 1),
                                .align = ALIGN_RIGHT,
                                .bold = true},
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
        if (world->snakes[id].alive) {
            alive++;
        }
    }
    Text text = text_of("%d:%02d", seconds / 60, seconds % 60);
    if (match_rules(match)->points_to_win && seconds > 30) {
        text = text_of("First to %d", match_rules(match)->points_to_win(match));
    }
    if (match_rules(match)->one_life) {
        text_append(&text, " · %d alive", alive);
    }
    bool narrow = canvas_is_narrow(canvas);
    canvas_pill(
        canvas, narrow ? 128 : 38,
        (TextStyle){.size = narrow ? 16 : 22, .colour = seconds <= 10 ? ALARM : INK, .bold = true},
        text.text);
}

void hud_draw_count(Canvas *canvas, float x, int number) {
    canvas_text(canvas, v2(x, fmaxf(0.27f * canvas->height, 140)),
                (TextStyle){.size = canvas_is_small(canvas) ? 52 : 80,
                            .colour = faded(number ? INK : GOLD, 0.9f),
                            .align = ALIGN_CENTRE,
                            .bold = true,
                            .backed = true},
                number ? "%d" : "Go!", number);
}

// It counts down to the first step of survival, or to the start or end of an arena's round.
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
    TextStyle style = {.size = 16,
                       .colour = INK,
                       .align = ALIGN_CENTRE,
                       .most_width = fminf(canvas->width - corner.x - 52, 620)};
    Paragraph note = canvas_wrap(canvas, style, text);
    float middle = fmaxf(canvas->width / 2, corner.x + 16 + note.width / 2);
    canvas_box(
        canvas,
        (Box){middle - note.width / 2 - 18, corner.y, note.width + 36, 24 * (float)note.count + 20},
        12, faded(PANEL, 1.3f));
    canvas_paragraph(canvas, v2(middle, corner.y + 22), style, 24, &note);
}

Text hud_moves_and_par(const Map *map, int moves) {
    Text text = text_of("move%s", plural_ending(moves));
    if (map->par) {
        text_append(&text, " · par %d", map->par);
    }
    return text;
}

static void draw_quest(Canvas *canvas, const Scene *scene) {
    const Map *map = scene_map(scene);
    int moves = scene->match->quest.moves.count;
    canvas_box(canvas, (Box){16, 16, 196, 78}, 12, PANEL);
    canvas_text(canvas, v2(30, 38),
                (TextStyle){.size = 15, .colour = INK, .bold = true, .most_width = 170}, "%s",
                map->name);
    float width =
        canvas_text(canvas, v2(30, 69),
                    (TextStyle){.size = 26, .colour = moves <= map->par ? GOLD : INK, .bold = true},
                    "%d", moves);
    canvas_text(canvas, v2(38 + width, 73), (TextStyle){.size = 13, .colour = FAINT_INK}, "%s",
                hud_moves_and_par(map, moves).text);
}

enum { WEDGE_CELLS = 9 };

static void draw_wedge_side(Canvas *canvas, const InsideFrame *inside_frame, const Pane *pane,
                            float angle) {
    vec2s ray = map_pose_direction(&pane->map_pose, angle);
    float start = -pane->entry.offset / fmaxf(dot2(ray, pane->entry.normal), 1e-3f);
    vec2s last = v2(0, 0);
    for (int i = 0; i <= WEDGE_CELLS; i++) {
        vec2s point = add2(pane->map_pose.origin, scale2(ray, start + (float)i));
        vec4s clip = glms_mat4_mulv(inside_frame->projection,
                                    inside_frame_locate(inside_frame, pane, point, 0.3f));
        if (clip.w <= 0) {
            return;
        }
        vec2s at = canvas_from_clip(canvas, clip);
        if (i > 0) {
            vec4s colour =
                faded(colour_for_screen(portal_colour(0), 1), 1 - (float)(i - 1) / WEDGE_CELLS);
            canvas_line(canvas, last, at, 3, colour);
        }
        last = at;
    }
}

// From above, a portal shows a wedge of another room, cut out of the one that the player is in. In
// a quest the cuts are outlined, as the edges of a beam from the doorway.
static void draw_wedge_outlines(Canvas *canvas, const InsideFrame *inside_frame) {
    const Unfolding *unfolding = &inside_frame->unfolding;
    for (const Pane *pane = unfolding->panes; pane < unfolding->panes + unfolding->pane_count;
         pane++) {
        if (pane->depth == 1 && !pane->beyond_seam) {
            draw_wedge_side(canvas, inside_frame, pane, pane->angles[0]);
            draw_wedge_side(canvas, inside_frame, pane, pane->angles[1]);
        }
    }
}

static void draw_quest_hud(Canvas *canvas, const Scene *scene, HudOptions options) {
    if (scene->view == VIEW_UNFOLDED) {
        draw_wedge_outlines(canvas, options.inside_frame);
    }
    labels_draw(canvas, scene, options.inside_frame);
    Box minimap = minimap_room(canvas);
    minimap_draw(canvas, minimap, scene, options.minimap);
    Topology offered[TOPOLOGY_COUNT];
    int count = minimap_offered_folds(scene, offered);
    Box above = {minimap.x, 0, minimap.width, minimap.y - 6};
    for (int i = 0; i < count; i++) {
        minimap_draw_fold_preview(canvas, cut_bottom(&above, 0.85f * minimap.width, 6), scene,
                                  options.minimap, offered[i]);
    }
    draw_quest(canvas, scene);
}

void hud_draw(Canvas *canvas, const Scene *scene, HudOptions options) {
    const Match *match = scene->match;
    if (match_rules(match)->goes_by_moves) {
        if (match->playing) {
            draw_quest_hud(canvas, scene, options);
        }
        return;
    }
    if (options.is_starting) {
        canvas_pill(canvas, 38, (TextStyle){.size = 22, .colour = INK, .bold = true},
                    text_of("%s on %s", match_rules(match)->title, scene_map(scene)->name).text);
        hud_draw_count(canvas, canvas->width / 2, max_int(seconds_left(match), 1));
        return;
    }
    if (match->playing) {
        labels_draw(canvas, scene, options.inside_frame);
        minimap_draw(canvas, minimap_room(canvas), scene, options.minimap);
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
    return strength > 0
               ? hud_draw_caption(canvas, canvas->height - 16,
                                  (TextStyle){.size = 14, .colour = faded(INK, strength)}, text)
               : canvas->height;
}

void hud_draw_notice(Canvas *canvas, const char *title, const char *detail, float progress) {
    const float row_height = 24;
    TextStyle style = {.size = 16,
                       .colour = FAINT_INK,
                       .align = ALIGN_CENTRE,
                       .most_width = fminf(canvas->width - 96, 720)};
    Paragraph paragraph = canvas_wrap(canvas, style, detail);
    Box panel = {.width = fmaxf(paragraph.width, 300) + 64,
                 .height = 76 + row_height * (float)paragraph.count +
                           (paragraph.count ? 10.0f : 0) + (progress >= 0 ? 20.0f : 0)};
    panel.x = (canvas->width - panel.width) / 2;
    panel.y = (canvas->height - panel.height) / 2;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.3f));
    canvas_text(canvas, v2(canvas->width / 2, panel.y + 38),
                (TextStyle){.size = 26, .colour = INK, .align = ALIGN_CENTRE, .bold = true}, "%s",
                title);
    canvas_paragraph(canvas, v2(canvas->width / 2, panel.y + 78), style, row_height, &paragraph);
    if (progress >= 0) {
        Box bar = {panel.x + 32, panel.y + panel.height - 28, panel.width - 64, 6};
        canvas_box(canvas, bar, 3, faded(INK, 0.2f));
        if (progress > 1) {
            bar.x += 0.375f * bar.width * (1 - cosf(3 * progress));
            bar.width *= 0.25f;
        } else {
            bar.width *= progress;
        }
        canvas_box(canvas, bar, 3, GOLD);
    }
}

float hud_left_bottom(const Canvas *canvas) {
    return canvas->height - canvas->foot -
           (canvas->foot > 0 && !canvas_is_narrow(canvas) ? 20.0f : 66);
}

void hud_draw_connection(Canvas *canvas, int ping_ms, int loss_percent, const char *invitation) {
    bool poor = ping_ms >= 200 || loss_percent >= 5;
    // The ping is rounded, so that it does not flicker.
    canvas_text(canvas, v2(22, hud_left_bottom(canvas) - 12),
                (TextStyle){.size = 13, .colour = poor ? ALARM : FAINT_INK, .backed = true},
                "%d ms · %d%% loss", (ping_ms + 4) / 5 * 5, loss_percent);
    if (invitation[0]) {
        canvas_text(canvas, v2(22, hud_left_bottom(canvas) - 34),
                    (TextStyle){.size = 14, .colour = INK, .bold = true, .backed = true}, "%s",
                    invitation);
    }
}

static void add_figure(Text *text, int cells, const char *before, const char *after) {
    if (cells > 0) {
        text_append(text, " · %s %d%s", before, cells, after);
    }
}

void hud_draw_held_fold(Canvas *canvas, const Scene *scene, float bottom, const char *key) {
    if (!scene->follows_own || scene->followed == SNAKE_NONE ||
        !scene->poses[scene->followed].held.present) {
        return;
    }
    Topology to = scene->poses[scene->followed].held.to;
    const FoldValue *value = &scene->tearing.value;
    bool ready = scene->tearing.can_fire;
    Text text;
    if (ready) {
        text = text_of("%s  fires: %s", key, surface_title(to));
        add_figure(&text, value->own_claim, "claims", "");
        add_figure(&text, value->rivals_claim, "gives a rival", "");
        add_figure(&text, value->rivals_cut, "cuts", " off rivals");
        add_figure(&text, value->own_cut, "cuts",
                   scene->match->options.teams ? " off your team" : " off you");
    } else {
        text = text_of("You hold: %s · ready in a moment", surface_title(to));
    }
    hud_draw_caption(canvas, bottom - 6,
                     (TextStyle){.size = canvas_is_small(canvas) ? 14 : 17,
                                 .colour = ready ? colour_for_screen(surface_colour(to), 1)
                                                 : faded(FAINT_INK, 0.8f),
                                 .bold = true},
                     text.text);
}
