#include "menu/map_heading.h"

#include "system/translate.h"
#include "ui/theme.h"

static const float PICTURE_SIZE = 88;

MapHeading map_heading_of(const Map *map) {
    MapHeading heading = {.picture = map_picture_of(map), .kind = map->kind};
    memcpy(heading.name, map->name, sizeof heading.name);
    memcpy(heading.author, map->author, sizeof heading.author);
    return heading;
}

void map_heading_free(MapHeading *heading) {
    map_picture_free(&heading->picture);
}

static Text byline_of(const MapHeading *heading) {
    bool is_quest = heading->kind == MAP_QUEST;
    if (!heading->author[0]) {
        return text_of(is_quest ? _("A quest") : _("An arena"));
    }
    return text_of(is_quest ? _("A quest by %s") : _("An arena by %s"), heading->author);
}

void map_heading_draw(Canvas *canvas, Box *space, const MapHeading *heading) {
    Text byline = byline_of(heading);
    const char *name = translated_map_text(heading->name);
    float width = space->width - PICTURE_SIZE - 2 * GAP;
    float height = canvas_wrapped_height(canvas, width, large_text(), name) +
                   canvas_wrapped_height(canvas, width, small_text(), byline.text) +
                   line_height(small_text());
    Box row = cut_top(space, fmaxf(PICTURE_SIZE, height), GAP);
    Box picture = cut_left(&row, PICTURE_SIZE, 2 * GAP);
    map_picture_draw(canvas, cut_top(&picture, PICTURE_SIZE, 0), &heading->picture);
    cut_top(&row, (row.height - height + line_height(small_text())) / 2, 0);
    canvas_wrapped(canvas, &row, large_text(), 0, name);
    canvas_wrapped(canvas, &row, small_text(), 0, byline.text);
}
