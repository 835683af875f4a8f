#include "document/document.h"

#include "base/alloc.h"
#include "mapfile/map_compare.h"

#include <stdlib.h>
#include <string.h>

Document document_of(Map *map) {
    Document document = {.map = *map, .committed = map_copy(map)};
    *map = (Map){0};
    return document;
}

static void drop_steps_from(Document *document, int first) {
    while (document->step_count > first) {
        HistoryStep *step = &document->steps[--document->step_count];
        if (step->map) {
            map_free(step->map);
        }
        free(step->map);
        free(step->tiles);
    }
}

void document_free(Document *document) {
    drop_steps_from(document, 0);
    free(document->steps);
    map_free(&document->map);
    map_free(&document->committed);
    space_destroy(document->links);
    *document = (Document){0};
}

static HistoryStep step_back_to(const Map *before, const Map *after) {
    HistoryStep step = {.par = before->par};
    if (!maps_have_same_settings(before, after)) {
        step.map = alloc_zeroed(1, sizeof *step.map);
        *step.map = map_copy(before);
        return step;
    }
    int capacity = 0;
    for (Cell cell = 0; cell < map_cell_count(before); cell++) {
        if (before->tiles[cell] != after->tiles[cell]) {
            step.tiles =
                alloc_reserve(step.tiles, &capacity, step.tile_count + 1, sizeof *step.tiles);
            step.tiles[step.tile_count++] = (TileChange){cell, before->tiles[cell]};
        }
    }
    return step;
}

static void add_step(Document *document, int group) {
    bool goes_on = group != 0 && group == document->group &&
                   document->steps[document->position - 1].map != NULL;
    if (!goes_on) {
        drop_steps_from(document, document->position);
        document->steps = alloc_reserve(document->steps, &document->step_capacity,
                                        document->step_count + 1, sizeof *document->steps);
        document->steps[document->step_count++] =
            step_back_to(&document->committed, &document->map);
        document->position = document->step_count;
    }
    map_free(&document->committed);
    document->committed = map_copy(&document->map);
    document->group = group;
    document->revision++;
}

bool document_commit_in_group(Document *document, int group) {
    Map *map = &document->map;
    const Map *before = &document->committed;
    if (maps_are_equal(map, before)) {
        return false;
    }
    if (!maps_have_same_rules(map, before) ||
        memcmp(map->tiles, before->tiles, (size_t)map_cell_count(map)) != 0) {
        map->par = 0;
    }
    add_step(document, group);
    return true;
}

bool document_commit(Document *document) {
    return document_commit_in_group(document, 0);
}

void document_replace(Document *document, Map *map) {
    map_free(&document->map);
    document->map = *map;
    *map = (Map){0};
    if (!maps_are_equal(&document->map, &document->committed)) {
        add_step(document, 0);
    }
}

void document_cancel(Document *document) {
    map_free(&document->map);
    document->map = map_copy(&document->committed);
}

void document_set_par(Document *document, int par) {
    document->map.par = document->committed.par = par;
    document->revision++;
}

static void swap_with(Document *document, HistoryStep *step) {
    Map *map = &document->committed;
    if (step->map) {
        Map other = *step->map;
        *step->map = *map;
        *map = other;
    } else {
        for (int i = 0; i < step->tile_count; i++) {
            TileChange *change = &step->tiles[i];
            uint8_t tile = change->tile;
            change->tile = map->tiles[change->cell];
            map->tiles[change->cell] = tile;
        }
        int par = step->par;
        step->par = map->par;
        map->par = par;
    }
    document->group = 0;
    document->revision++;
}

bool document_undo(Document *document) {
    bool has_step = document->position > 0;
    if (has_step) {
        swap_with(document, &document->steps[--document->position]);
    }
    document_cancel(document);
    return has_step;
}

bool document_redo(Document *document) {
    bool has_step = document->position < document->step_count;
    if (has_step) {
        swap_with(document, &document->steps[document->position++]);
    }
    document_cancel(document);
    return has_step;
}

const Space *document_links(Document *document) {
    if (!document->links || !maps_have_same_links(&document->links->map, &document->map)) {
        space_destroy(document->links);
        Map copy = map_copy(&document->map);
        document->links = space_create(&copy);
    }
    return document->links;
}
