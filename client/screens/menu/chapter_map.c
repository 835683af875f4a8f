#include "menu/chapter_map.h"

#include "base/numbers.h"
#include "menu/island.h"
#include "menu/quest_tile.h"
#include "system/translate.h"

static const float LEAST_TILE_WIDTH = 104;
static const float MOST_TILE_WIDTH = 124;
static const float TILE_HEIGHT = 132;
static const float COLUMN_GAP = 16;
static const float ROW_GAP = 26;
static const float SHORE = 12;
static const float HEADING_HEIGHT = 66;
// The trail crosses this much water between two islands.
static const float STRAIT = 52;
static const float MILESTONE_RADIUS = 17;

typedef struct {
    int number;
    int first;
    int end;
    int columns;
    float tile_width;
    // This is the island and the water beside it.
    Box band;
    Box land;
} Chapter;

// Rows are as even as they can be, and islands keep to the left and the right in turn.
static Chapter cut_chapter(Box *space, int number, int first, int end, float least_width) {
    float room = space->width - 2 * SHORE + COLUMN_GAP;
    int most_columns = max_int((int)(room / (least_width + COLUMN_GAP)), 1);
    int rows = (end - first + most_columns - 1) / most_columns;
    Chapter chapter = {
        .number = number, .first = first, .end = end, .columns = (end - first + rows - 1) / rows};
    // A short chapter still needs room for its name.
    float columns = (float)min_int(max_int(chapter.columns, 3), most_columns);
    chapter.tile_width = fminf(room / columns - COLUMN_GAP, fmaxf(MOST_TILE_WIDTH, least_width));
    float width = columns * (chapter.tile_width + COLUMN_GAP) - COLUMN_GAP + 2 * SHORE;
    float height = HEADING_HEIGHT + (float)rows * (TILE_HEIGHT + ROW_GAP) - ROW_GAP + SHORE + 4;
    chapter.band = cut_top(space, height, 0);
    Box band = chapter.band;
    chapter.land = number % 2 ? cut_right(&band, width, 0) : cut_left(&band, width, 0);
    return chapter;
}

// The trail winds, so every other row runs from right to left.
static Box tile_of(const Chapter *chapter, int place) {
    int row = (place - chapter->first) / chapter->columns;
    int column = (place - chapter->first) % chapter->columns;
    if (row % 2) {
        column = chapter->columns - 1 - column;
    }
    return (Box){chapter->land.x + SHORE + (float)column * (chapter->tile_width + COLUMN_GAP),
                 chapter->land.y + HEADING_HEIGHT + (float)row * (TILE_HEIGHT + ROW_GAP),
                 chapter->tile_width, TILE_HEIGHT};
}

static vec2s milestone_of(const Chapter *chapter) {
    return v2(chapter->land.x + SHORE + MILESTONE_RADIUS + 4, chapter->land.y + 28);
}

static bool is_near_sight(const Form *form, const Chapter *chapter) {
    return chapter->band.y - 2 * STRAIT < form->body.y + form->body.height &&
           chapter->band.y + chapter->band.height + STRAIT > form->body.y;
}

static void draw_scenery(Canvas *canvas, const Chapter *chapter) {
    Box skyline = {chapter->land.x, chapter->land.y - 30, chapter->land.width - 20, 36};
    cut_left(&skyline, 0.6f * skyline.width, 0);
    island_draw(canvas, chapter->land, skyline, chapter->number);
    Box sea = chapter->band;
    if (chapter->number % 2) {
        cut_right(&sea, chapter->land.width, 0);
    } else {
        cut_left(&sea, chapter->land.width, 0);
    }
    island_draw_sea(canvas, sea, chapter->number);
}

// `before` has no quests for the first chapter on the page.
static void draw_trails(Canvas *canvas, const QuestList *list, const Chapter *before,
                        const Chapter *chapter) {
    vec2s from = milestone_of(chapter);
    if (before->end > before->first) {
        Box last = tile_of(before, before->end - 1);
        island_draw_trail(canvas, (Trail){.from = v2(box_middle(last).x, last.y + last.height + 3),
                                          .out = v2(0, 1.5f * STRAIT),
                                          .to = sub2(from, v2(0, MILESTONE_RADIUS)),
                                          .in = v2(0, 1.7f * STRAIT),
                                          .is_walked = list->items[before->end - 1].moves > 0});
    }
    for (int place = chapter->first; place < chapter->end; place++) {
        bool is_first = place == chapter->first;
        vec2s to = box_middle(tile_of(chapter, place));
        island_draw_trail(
            canvas, (Trail){.from = from,
                            .to = v2(is_first ? from.x : to.x, to.y),
                            .is_walked = list->items[is_first ? place : place - 1].moves > 0});
        from = to;
    }
}

static void draw_heading(Canvas *canvas, const QuestList *list, const Chapter *chapter) {
    int solved = 0;
    for (int place = chapter->first; place < chapter->end; place++) {
        if (list->items[place].moves) {
            solved++;
        }
    }
    int count = chapter->end - chapter->first;
    vec2s milestone = milestone_of(chapter);
    canvas_disc(canvas, milestone, MILESTONE_RADIUS, island_colour(chapter->number));
    canvas_sign(canvas, milestone, 17, PANEL, text_of("%d", chapter->number + 1).text);
    Box heading = box_inset(chapter->land, SHORE + 4, GAP);
    cut_left(&heading, 2 * MILESTONE_RADIUS, 1.25f * GAP);
    canvas_label(canvas, cut_top(&heading, 24, 0), large_text(), "%s",
                 translated_map_text(list->items[chapter->first].chapter));
    Text progress =
        solved == count ? text_of(_("✓ All solved")) : text_of(_("%d of %d solved"), solved, count);
    canvas_label(canvas, cut_top(&heading, line_height(small_text()), 0),
                 in_colour(small_text(), INK), "%s", progress.text);
}

// Both return `from` if there is no quest that way.
static int nearest_in_next_row(const Widget *tiles, int count, int from, float down) {
    int nearest = from;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        float ahead = (tiles[i].box.y - tiles[from].box.y) * down;
        float cost = 100 * ahead + fabsf(tiles[i].box.x - tiles[from].box.x);
        if (ahead > 1 && cost < least) {
            least = cost;
            nearest = i;
        }
    }
    return nearest;
}

// At the end of a row this follows the trail, on or back.
static int next_along_trail(const Widget *tiles, int count, int from, float across) {
    int off_the_row = from;
    for (int i = max_int(from - 1, 0); i <= min_int(from + 1, count - 1); i++) {
        bool is_level = fabsf(tiles[i].box.y - tiles[from].box.y) < 1;
        if (is_level && (tiles[i].box.x - tiles[from].box.x) * across > 0) {
            return i;
        }
        if (!is_level) {
            off_the_row = i;
        }
    }
    return off_the_row;
}

// The form would keep to a column, and so pass over an island that lies to one side.
static void move_focus(Form *form, int first_widget) {
    int from = form->focus - first_widget;
    int count = form->count - first_widget;
    if (form->press >= PRESS_NEXT || from < 0 || from >= count) {
        return;
    }
    Side side = (Side)form->press;
    const Widget *tiles = form->widgets + first_widget;
    int to = side_dy(side) ? nearest_in_next_row(tiles, count, from, (float)side_dy(side))
                           : next_along_trail(tiles, count, from, (float)side_dx(side));
    if (to != from || side_dx(side)) {
        form->focus = first_widget + to;
        form->press = PRESS_NONE;
        form->seeks_focus = true;
    }
}

static int chapters_before(const QuestList *list, int place) {
    int count = 0;
    for (int i = 1; i <= place; i++) {
        if (strcmp(list->items[i].chapter, list->items[i - 1].chapter) != 0) {
            count++;
        }
    }
    return count;
}

// A long word in a name makes the tiles of its chapter wider, up to a point.
static float least_tile_width(Canvas *canvas, const QuestList *list, int first, int end) {
    float width = LEAST_TILE_WIDTH;
    for (int place = first; place < end; place++) {
        width = fmaxf(width, quest_tile_least_width(canvas, &list->items[place]));
    }
    return fminf(width, 1.5f * LEAST_TILE_WIDTH);
}

const ListedQuest *chapter_map_run(Form *form, Box *space, ChapterMap map) {
    const ListedQuest *chosen = NULL;
    int first_widget = form->count;
    int number = chapters_before(map.list, map.first);
    Chapter before = {.end = map.first, .first = map.first};
    while (before.end < map.end) {
        cut_top(space, before.end == map.first ? 30 : STRAIT, 0);
        int end = min_int(quest_list_chapter_end(map.list, before.end), map.end);
        Chapter chapter = cut_chapter(space, number++, before.end, end,
                                      least_tile_width(form->canvas, map.list, before.end, end));
        if (is_near_sight(form, &chapter)) {
            draw_scenery(form->canvas, &chapter);
            draw_trails(form->canvas, map.list, &before, &chapter);
        }
        draw_heading(form->canvas, map.list, &chapter);
        for (int place = chapter.first; place < chapter.end; place++) {
            const ListedQuest *quest = &map.list->items[place];
            if (quest_tile_run(form, tile_of(&chapter, place), quest,
                               quest_pictures_find(map.pictures, quest->id))) {
                chosen = quest;
            }
        }
        before = chapter;
    }
    cut_top(space, 2 * GAP, 0);
    move_focus(form, first_widget);
    return chosen;
}
