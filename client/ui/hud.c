#include "ui/hud.h"

#include "base/numbers.h"
#include "render/fold_inset.h"
#include "system/translate.h"
#include "ui/labels.h"
#include "ui/minimap.h"
#include "ui/move_labels.h"
#include "ui/quest_cards.h"
#include "ui/results.h"
#include "ui/score_card.h"

static const float TABLE_PADDING = 12;
// A part starts to fade this far from the way ahead. It comes back slowly, so it cannot flash.
static const float FADING_GAP = 10;
static const float RETURNING_SECONDS = 0.5f;
enum { COUNTED_SECONDS = 3 };

static bool has_results(const Hud *hud, const Match *match, const HudOptions *options) {
    return !match->playing && match_rules(match)->has_rounds && !options->is_starting &&
           match->round > 0 && hud->standings.count > 0;
}

static const char *picture_key_of(const Hud *hud, const HudOptions *options) {
    if (!hud->shares.is_painted) {
        return NULL;
    }
    return options->touch ? "" : options->picture_key;
}

static Results results_of(const Hud *hud, const Scene *scene, const HudOptions *options) {
    return (Results){.standings = &hud->standings,
                     .share_bar = &hud->share_bar,
                     .room = options->room,
                     .seconds_left = seconds_left_in_phase(scene->match),
                     .age = hud->results_age,
                     .reduced_motion = scene->reduced_motion,
                     .picture_key = picture_key_of(hud, options)};
}

// The match counts down to the first step of a life that has to last, and to the end of any other
// round. The results have a count of their own.
static int count_of(const Match *match, const HudOptions *options) {
    const World *world = &match->world;
    if (options->count != COUNT_NONE || !match_rules(match)->has_rounds) {
        return options->count;
    }
    if (options->is_starting) {
        return max_int(seconds_left_in_phase(match), 1);
    }
    if (!match->playing) {
        return COUNT_NONE;
    }
    int seconds = seconds_left_in_phase(match);
    if (match_rules(match)->one_life) {
        // The start is counted in the game's own time, as its beeps are.
        seconds = beats_until(match, world->first_step, TICKS_PER_SECOND);
        if (seconds == 0 && world->tick < world->first_step + TICKS_PER_SECOND / 2) {
            return COUNT_GO;
        }
    }
    return seconds <= COUNTED_SECONDS ? seconds : COUNT_NONE;
}

static void add_figure(Text *text, int cells, Text words) {
    if (cells > 0) {
        text_append(text, " · %s", unbroken(words.text).text);
    }
}

// Says which fold the player holds, and what firing it now would do.
static Caption held_fold_caption(const Scene *scene, const char *key) {
    static const char *const FOLDS[TOPOLOGY_COUNT] = {
        [TOPOLOGY_PLANE] = N_("Unfold into a plane"),
        [TOPOLOGY_SPHERE] = N_("Fold into a sphere"),
        [TOPOLOGY_TORUS] = N_("Fold into a torus"),
        [TOPOLOGY_KLEIN] = N_("Fold into a Klein bottle"),
        [TOPOLOGY_PROJECTIVE] = N_("Fold into a projective plane")};
    if (!key || !scene->follows_own || scene->followed == SNAKE_NONE || !scene->match->playing ||
        !scene->poses[scene->followed].held.present) {
        return (Caption){0};
    }
    Topology to = scene->poses[scene->followed].held.to;
    const FoldValue *value = &scene->tearing.value;
    Caption caption = caption_of(CAPTION_HELD_FOLD, "%s", translated(FOLDS[to]));
    caption.swatch = colour_for_screen(surface_colour(to), 1);
    if (!scene->tearing.can_fire) {
        caption.text = text_of(_("Your fold is nearly ready"));
        return caption;
    }
    SDL_utf8strlcpy(caption.badge, key, sizeof caption.badge);
    // Translators: Here and in the next few, %d is the cells that firing the fold would win or cut.
    add_figure(&caption.text, value->own_claim, text_of(_("you claim %d"), value->own_claim));
    add_figure(&caption.text, value->rivals_claim,
               text_of(_("a rival claims %d"), value->rivals_claim));
    add_figure(&caption.text, value->rivals_cut, text_of(_("rivals lose %d"), value->rivals_cut));
    add_figure(&caption.text, value->own_cut,
               text_of(scene->match->options.teams ? _("your team loses %d") : _("you lose %d"),
                       value->own_cut));
    return caption;
}

static Caption standing_caption(const Hud *hud, const Scene *scene, const HudOptions *options) {
    const Match *match = scene->match;
    Caption standing = options->standing;
    caption_offer(&standing, held_fold_caption(scene, options->fire_key));
    if (scene->has_tried_fold && scene->is_flat_board) {
        caption_offer(&standing, caption_of(CAPTION_ANSWER, _("Preview of the fold: %s"),
                                            surface_title(scene->tried_fold)));
    }
    if (options->is_starting && options->hides_map_name) {
        caption_offer(&standing,
                      caption_of(CAPTION_DELAY, "%s", translated(match_rules(match)->title)));
    } else if (options->is_starting) {
        // Translators: These are a mode and a map, as in "Survival on Torus".
        caption_offer(&standing, caption_of(CAPTION_DELAY, _("%s on %s"),
                                            translated(match_rules(match)->title),
                                            translated_map_text(scene_map(scene)->name)));
    } else if (!has_results(hud, match, options)) {
        if (!match->playing && match_rules(match)->has_rounds) {
            caption_offer(&standing,
                          caption_of(CAPTION_NEWS, seconds_left_in_phase(match)
                                                       ? _("The round is about to start")
                                                       : _("Waiting for another player…")));
        }
    } else if (room_has_lobby(options->room) && options->room->state == LOBBY_FINISHED &&
               options->room->tally_count > 0) {
        caption_offer(&standing,
                      caption_of(CAPTION_NOTICE, "%s", standings_champions(options->room).text));
    }
    return standing;
}

static void advance(Hud *hud, const Scene *scene, float seconds) {
    hud->results_age += seconds;
    float eased = scene->reduced_motion ? INFINITY : seconds;
    hud->fold_growth =
        glm_lerp(hud->fold_growth, fold_inset_is_shown(scene) ? 1 : 0, ease_share(12, eased));
    for (int place = 0; place < PLACE_COUNT; place++) {
        hud->fading[place] = fmaxf(hud->fading[place] - seconds / RETURNING_SECONDS, 0);
    }
    shares_ease(&hud->shares, eased);
    gain_advance(&hud->feed.gain, seconds);
}

static void take_standings(Hud *hud, const Scene *scene, const HudOptions *options) {
    const Match *match = scene->match;
    if (match->playing) {
        hud->ended_round = 0;
    } else if (hud->ended_round != match->round) {
        hud->ended_round = match->round;
        hud->results_age = 0;
        shares_ease(&hud->shares, INFINITY);
        captions_forget_play(&hud->feed.captions);
    } else {
        return;
    }
    int own = match->playing ? scene->followed : options->own;
    hud->standings = standings_of(match, &hud->shares, own);
    hud->share_bar = share_bar_of(&hud->shares, match, own);
}

static HudNeeds needs_of(const Hud *hud, const Canvas *canvas, const Scene *scene,
                         const HudOptions *options) {
    const Match *match = scene->match;
    const Map *map = scene_map(scene);
    HudNeeds needs = {.caption = &hud->caption,
                      .map_flatness = glm_clamp_zo(1 - (float)map->height / (float)map->width),
                      .touch = options->touch,
                      .fold = hud->fold_growth,
                      .has_score = true,
                      .has_count = count_of(match, options) != COUNT_NONE,
                      .has_join_button = options->has_join_button,
                      .has_replay_bar = options->has_replay_bar,
                      .has_chat = options->has_chat,
                      .is_typing = options->is_typing};
    for (int i = 0; i < MOST_STATUS_LINES; i++) {
        if (options->status[i].text[0]) {
            needs.status_lines++;
        }
    }
    if (!match->playing) {
        Results results = results_of(hud, scene, options);
        needs.phase = HUD_BETWEEN_ROUNDS;
        needs.panel_height = has_results(hud, match, options) ? results_height(canvas, &results)
                                                              : options->own_panel_height;
    } else if (match_rules(match)->goes_by_moves) {
        Topology offered[TOPOLOGY_COUNT];
        needs.phase = HUD_IN_QUEST;
        needs.has_flat_board = scene->is_flat_board;
        needs.previews = minimap_offered_folds(scene, offered);
        // A flat board keeps its size when a fold has used up the last card.
        Topology now = match->world.fold.to;
        if (scene->is_flat_board && now != TOPOLOGY_PLANE &&
            map_has_tile(scene_map(scene), TILE_FIRST_TRIGGER + now)) {
            needs.previews = max_int(needs.previews, 1);
        }
    } else {
        needs.phase = HUD_IN_ROUND;
        needs.has_shares = shares_are_known(&hud->shares);
        needs.standings_height =
            standings_corner_height(&hud->standings, canvas_is_small(canvas) ? 3 : 5);
        float table_height =
            options->shows_scores ? standings_table_height(&hud->standings, MOST_STANDINGS) : 0;
        needs.panel_height = table_height > 0 ? table_height + 2 * TABLE_PADDING : 0;
    }
    return needs;
}

Margins hud_update(Hud *hud, Canvas *canvas, const Scene *scene, const HudOptions *options,
                   float seconds) {
    advance(hud, scene, seconds);
    take_standings(hud, scene, options);
    Caption standing = standing_caption(hud, scene, options);
    hud->caption = captions_advance(&hud->feed.captions, &standing, seconds);
    HudNeeds needs = needs_of(hud, canvas, scene, options);
    hud->layout = hud_layout(canvas, &needs);
    // In a round the head stays in the middle of the picture, which the layout keeps clear.
    if (needs.phase == HUD_IN_ROUND) {
        return (Margins){0};
    }
    Box stage = hud->layout.stage;
    return (Margins){.left = stage.x / canvas->width,
                     .top = stage.y / canvas->height,
                     .right = 1 - (stage.x + stage.width) / canvas->width,
                     .bottom = 1 - (stage.y + stage.height) / canvas->height};
}

void hud_wait(Hud *hud, float seconds) {
    captions_advance(&hud->feed.captions, &(Caption){.kind = CAPTION_DELAY}, seconds);
    gain_advance(&hud->feed.gain, seconds);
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

// They go in as many columns as makes them largest.
static void draw_previews(Hud *hud, Canvas *canvas, const Scene *scene, GLuint picture) {
    Box place = hud_begin_part(hud, canvas, PLACE_PREVIEWS);
    const float gap = 4;
    Topology offered[TOPOLOGY_COUNT];
    int count = minimap_offered_folds(scene, offered);
    int columns = 1;
    float size = 0;
    for (int tried = 1; tried <= count; tried++) {
        float tried_size =
            fminf(place.width / (float)tried, place.height / ceilf((float)count / (float)tried));
        if (tried_size > size) {
            size = tried_size;
            columns = tried;
        }
    }
    float width = fminf((place.width + gap) / (float)columns, 1.4f * size) - gap;
    float height = (place.height + gap) / ceilf((float)count / (float)columns) - gap;
    Box row = {0};
    for (int i = 0; i < count && size > 40; i++) {
        if (i % columns == 0) {
            row = cut_bottom(&place, fminf(height, 1.2f * size), gap);
        }
        Box card = cut_right(&row, width, gap);
        // The cards are laid from the last to the first.
        Topology topology = offered[count - 1 - i];
        if (scene->is_flat_board) {
            hud->fold_cards[topology] = card;
            quest_card_draw_fold(canvas, card, scene, topology);
        } else {
            minimap_draw_fold_preview(canvas, card, scene, picture, topology);
        }
    }
}

// The parts keep their places in every language, and only these run from the right inside.
static bool holds_words(Place place) {
    return place == PLACE_SCORE || place == PLACE_STANDINGS || place == PLACE_MINIMAP ||
           place == PLACE_PANEL || place == PLACE_CAPTION || place == PLACE_CHAT;
}

void hud_end_part(Canvas *canvas) {
    canvas->fading = 0;
    canvas_face(canvas, (Facing){0});
}

Box hud_begin_part(const Hud *hud, Canvas *canvas, Place place) {
    hud_end_part(canvas);
    canvas->fading = hud->fading[place];
    if (holds_words(place)) {
        canvas_face_as_text(canvas, hud->layout.places[place]);
    }
    return hud->layout.places[place];
}

// The score and the shares are always in sight, and so is what the player has asked to see.
static bool gives_way(Place place, const HudOptions *options) {
    return place != PLACE_SHARES && place != PLACE_SCORE && place != PLACE_PANEL &&
           !(place == PLACE_CHAT && options->is_typing);
}

static void give_way(Hud *hud, const WayAhead *way, const HudOptions *options) {
    for (int place = 0; place < PLACE_COUNT; place++) {
        if (gives_way((Place)place, options)) {
            float gap = gap_to_nearest(hud->layout.places[place], way->boxes, way->count);
            hud->fading[place] = fmaxf(hud->fading[place], 1 - glm_smoothstep(2, FADING_GAP, gap));
        }
    }
}

static void draw_quest(Hud *hud, Canvas *canvas, const Scene *scene, const Renderer *renderer) {
    const InsideFrame *inside_frame = &renderer->inside.inside_frame;
    if (!scene->is_flat_board) {
        if (scene->view == VIEW_UNFOLDED) {
            draw_wedge_outlines(canvas, inside_frame);
        }
        // On a board nothing moves by itself, so there is no way ahead to keep clear.
        labels_draw(canvas, scene, inside_frame, &hud->layout, &(WayAhead){0}, &hud->callouts);
        move_labels_draw(canvas, scene, inside_frame, hud->layout.stage);
    }
    score_card_draw_quest(canvas, hud_begin_part(hud, canvas, PLACE_SCORE), scene);
    draw_previews(hud, canvas, scene, renderer->resources.flat_maps.minimap.texture);
}

static void draw_round(Hud *hud, Canvas *canvas, const Scene *scene,
                       const InsideFrame *inside_frame, const HudOptions *options) {
    const Match *match = scene->match;
    WayAhead way = way_ahead_find(canvas, scene, inside_frame);
    give_way(hud, &way, options);
    labels_draw(canvas, scene, inside_frame, &hud->layout, &way, &hud->callouts);
    Box box = hud_begin_part(hud, canvas, PLACE_SHARES);
    if (!place_is_empty(box)) {
        share_bar_draw(&hud->share_bar, canvas, box);
    }
    box = hud_begin_part(hud, canvas, PLACE_SCORE);
    if (!place_is_empty(box)) {
        score_card_draw(canvas, box, scene, &hud->shares);
    }
    box = hud_begin_part(hud, canvas, PLACE_PANEL);
    if (!place_is_empty(box)) {
        canvas_card(canvas, box);
        standings_draw_table(canvas, box_inset(box, TABLE_PADDING, TABLE_PADDING), &hud->standings,
                             options->room);
    }
    standings_draw_corner(canvas, hud_begin_part(hud, canvas, PLACE_STANDINGS), &hud->standings,
                          scene->follows_own);
    box = hud_begin_part(hud, canvas, PLACE_GAIN);
    if (scene->followed != SNAKE_NONE && !place_is_empty(box)) {
        gain_draw(&hud->feed.gain, canvas, box,
                  colour_for_screen(player_colour(match, scene->followed), 1),
                  scene->reduced_motion);
    }
}

static void draw_count(Canvas *canvas, Box place, int count) {
    bool goes = count == COUNT_GO;
    place = box_centred(place, place.height, place.width);
    canvas_edged_box(canvas, place, place.height / 2, goes ? ACCENT : PANEL, 4, ACCENT);
    // Translators: It follows "3, 2, 1" in a small disc.
    Text text = goes ? text_of("%s", _("Go!")) : text_of("%d", count);
    TextStyle style = {.size = (goes ? 0.38f : 0.6f) * place.height,
                       .colour = goes ? PANEL : INK,
                       .align = ALIGN_CENTRE,
                       .bold = true};
    style.size *= fminf(0.85f * place.width / canvas_text_width(canvas, style, text.text), 1);
    canvas_label(canvas, place, style, "%s", text.text);
}

static void draw_status(Canvas *canvas, Box place, const HudOptions *options) {
    TextStyle style = {.size = 13, .colour = INK};
    for (const Text *line = options->status; line < options->status + MOST_STATUS_LINES; line++) {
        if (line->text[0] && place.height >= STATUS_LINE_HEIGHT - 3) {
            Box row = cut_top(&place, STATUS_LINE_HEIGHT - 2, 2);
            Box card = cut_left(&row, canvas_text_width(canvas, style, line->text) + 14, 0);
            canvas_card(canvas, card);
            canvas_label(canvas, box_inset(card, 7, 0), style, "%s", line->text);
        }
    }
}

void hud_draw(Hud *hud, Canvas *canvas, const Scene *scene, const Renderer *renderer,
              const HudOptions *options) {
    const Match *match = scene->match;
    hud->picture_button = (Box){0};
    memset(hud->fold_cards, 0, sizeof hud->fold_cards);
    if (match->playing && match_rules(match)->goes_by_moves) {
        draw_quest(hud, canvas, scene, renderer);
    } else if (match->playing) {
        draw_round(hud, canvas, scene, &renderer->inside.inside_frame, options);
    } else if (has_results(hud, match, options)) {
        Results results = results_of(hud, scene, options);
        hud->picture_button =
            results_draw(canvas, hud_begin_part(hud, canvas, PLACE_PANEL), &results);
    }
    Box box = hud_begin_part(hud, canvas, PLACE_MINIMAP);
    if (!place_is_empty(box) && scene->is_flat_board) {
        quest_card_draw_state(canvas, box, scene);
    } else if (!place_is_empty(box)) {
        minimap_draw(canvas, box, scene, scene_resources_minimap(&renderer->resources, scene));
    }
    box = hud_begin_part(hud, canvas, PLACE_COUNTDOWN);
    if (!place_is_empty(box)) {
        draw_count(canvas, box, count_of(match, options));
    }
    draw_status(canvas, hud_begin_part(hud, canvas, PLACE_STATUS), options);
    caption_draw(canvas, hud_begin_part(hud, canvas, PLACE_CAPTION), &hud->caption);
    hud_end_part(canvas);
}

void hud_draw_notice(Canvas *canvas, const char *title, const char *detail, const char *keys,
                     float seconds) {
    const float padding = 24;
    TextStyle style = {.size = 15, .colour = FAINT_INK, .align = ALIGN_CENTRE};
    Box space = box_inset((Box){0, 0, canvas->width, canvas->height}, 10, 10);
    float width = fminf(space.width, 400);
    float detail_height = canvas_wrapped_height(canvas, width - 2 * padding, style, detail);
    Box card = box_centred(space, width,
                           2 * padding + 40 + detail_height + (keys[0] ? 28.0f : 0) +
                               (seconds >= 0 ? 22.0f : 0));
    canvas_card(canvas, card);
    space = box_inset(card, padding, padding);
    canvas_label(canvas, cut_top(&space, 36, 4),
                 (TextStyle){.size = 24, .colour = INK, .align = ALIGN_CENTRE, .bold = true}, "%s",
                 title);
    canvas_wrapped(canvas, &space, style, 12, detail);
    if (seconds >= 0) {
        Box bar = cut_top(&space, 6, 12);
        canvas_box(canvas, bar, 3, WELL);
        float width_of_mark = bar.width / 4;
        cut_left(&bar, (bar.width - width_of_mark) * (1 - cosf(3 * seconds)) / 2, 0);
        canvas_box(canvas, cut_left(&bar, width_of_mark, 0), 3, ACCENT);
    }
    canvas_label(canvas, space, style, "%s", keys);
}
