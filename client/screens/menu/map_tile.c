#include "menu/map_tile.h"

#include "menu/quest_tile.h"
#include "system/translate.h"

static void draw_quest_best(Canvas *canvas, Box box, TextStyle style, const ListedQuest *quest) {
    TextStyle solved = in_bold(in_colour(style, ACCENT));
    if (listed_quest_is_perfect(quest)) {
        // Translators: These are the player's fewest moves, and the fewest possible. Be brief.
        canvas_label(canvas, box, in_colour(solved, GOLD), _("★ Best %d, par %d"), quest->moves,
                     quest->par);
    } else if (quest->moves && quest->helped) {
        // Translators: This is the number of moves in a win that used hints. Be brief.
        canvas_label(canvas, box, in_colour(style, ACCENT), _("✓ %d with help"), quest->moves);
    } else if (quest->moves && quest->par) {
        canvas_label(canvas, box, solved, _("✓ Best %d, par %d"), quest->moves, quest->par);
    } else if (quest->moves) {
        canvas_label(canvas, box, solved, _("✓ Best %d"), quest->moves);
    } else if (quest->has_checkpoint) {
        canvas_label(canvas, box, in_colour(style, INK), _("At the flag"));
    } else if (quest->par) {
        canvas_label(canvas, box, style, _("par %d"), quest->par);
    }
}

static ListedQuest progress_in(const MapSummary *map, const MapBests *bests) {
    if (!bests || map->kind != MAP_QUEST) {
        return (ListedQuest){.par = map->par};
    }
    return map_bests_of_quest(bests, map);
}

void map_tile_draw_standing(Canvas *canvas, Box box, TextStyle style, const MapSummary *map,
                            const MapBests *bests) {
    if (map->state == MAP_UNREADABLE) {
        canvas_label(canvas, box, in_bold(in_colour(style, ALARM)), _("Cannot be read"));
    } else if (map->state == MAP_UNFINISHED) {
        canvas_label(canvas, box, in_bold(in_colour(style, INK)), _("Unfinished"));
    } else if (map->kind == MAP_QUEST) {
        ListedQuest quest = progress_in(map, bests);
        quest_tile_tell_standing(canvas, box, &quest);
        draw_quest_best(canvas, box, style, &quest);
    } else if (bests && map_bests_of_arena(bests, map) > 0) {
        canvas_label(canvas, box, in_bold(in_colour(style, ACCENT)), _("Best score %d"),
                     map_bests_of_arena(bests, map));
    } else {
        canvas_label(canvas, box, style, "%d × %d", map->width, map->height);
    }
}

// A long name takes more rows from the picture, even if it is all one word.
static void cut_name(Canvas *canvas, Box *inside, const char *name) {
    TextStyle style = centred(in_bold(plain_text()));
    if (canvas_least_width(canvas, style, name) <= inside->width) {
        cut_bottom_label(canvas, inside, style, name);
        cut_bottom(inside, 0.5f * GAP, 0);
        return;
    }
    style.size = small_text().size;
    float height = canvas_wrapped_height(canvas, inside->width, style, name);
    Box lines = cut_bottom(inside, fminf(height, 2 * line_height(style)), 0.5f * GAP);
    canvas_wrapped(canvas, &lines, style, 0, name);
}

void map_tile_draw(Canvas *canvas, Box box, const MapSummary *map, const MapBests *bests) {
    TextStyle small = centred(small_text());

    vec4s paper = PANEL;
    paper.w = 1;
    canvas_edged_box(canvas, box, CORNER_RADIUS, paper, 0.5f, CREASE);
    Box inside = box_inset(box, 0.75f * GAP, 0.75f * GAP);
    if (map->state == MAP_NAME_ONLY) {
        cut_name(canvas, &inside, translated_map_text(map->name));
        canvas_sign(canvas, box_middle(inside), 40, CREASE, "?");
        return;
    }
    map_tile_draw_standing(canvas, cut_bottom(&inside, line_height(small), 0), small, map, bests);
    if (map->state != MAP_UNREADABLE) {
        cut_bottom_label(canvas, &inside, small, map_summary_kind(map).text);
    }
    if (map->author[0]) {
        // Translators: This names a map's author.
        canvas_label(canvas, cut_bottom(&inside, line_height(small), 0), small, _("by %s"),
                     map->author);
    }
    cut_name(canvas, &inside, translated_map_text(map->name));
    cut_top(&inside, 0.25f * GAP, 0);
    if (map->state == MAP_UNREADABLE) {
        canvas_wrapped(canvas, &inside, small, 0, map->fault.text);
    }
    map_picture_draw(canvas, inside, &map->picture);
    ListedQuest quest = progress_in(map, bests);
    if (quest.moves) {
        quest_tile_draw_stamp(canvas, v2(box.x + box.width - 7, box.y + 6), &quest);
    }
}
