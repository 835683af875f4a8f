#include "mapfile/map_compare.h"

#include <string.h>

static bool ends_are_equal(PortalEnd first, PortalEnd second) {
    return first.x == second.x && first.y == second.y && first.side == second.side;
}

bool portals_are_equal(const Portal *first, const Portal *second) {
    return ends_are_equal(first->ends[0], second->ends[0]) &&
           ends_are_equal(first->ends[1], second->ends[1]) && first->width == second->width &&
           first->mirror == second->mirror;
}

bool fixtures_are_equal(const Fixture *first, const Fixture *second) {
    return first->kind == second->kind && ends_are_equal(first->place, second->place) &&
           first->width == second->width;
}

bool maps_have_same_links(const Map *first, const Map *second) {
    if (first->width != second->width || first->height != second->height ||
        first->portal_count != second->portal_count) {
        return false;
    }
    for (int i = 0; i < first->portal_count; i++) {
        if (!portals_are_equal(&first->portals[i], &second->portals[i])) {
            return false;
        }
    }
    return true;
}

bool maps_have_same_rules(const Map *first, const Map *second) {
    return maps_have_same_links(first, second) && first->kind == second->kind &&
           first->topology == second->topology && first->start_length == second->start_length &&
           first->pull == second->pull && first->cutting == second->cutting;
}

static bool have_same_fixtures(const Map *first, const Map *second) {
    if (first->fixture_count != second->fixture_count) {
        return false;
    }
    for (int i = 0; i < first->fixture_count; i++) {
        if (!fixtures_are_equal(&first->fixtures[i], &second->fixtures[i])) {
            return false;
        }
    }
    return true;
}

static bool have_same_rock(const Map *first, const Map *second) {
    if (strcmp(first->field, second->field) != 0) {
        return false;
    }
    return !first->field[0] || (first->threshold == second->threshold &&
                                first->rock_is_pending == second->rock_is_pending);
}

bool maps_have_same_settings(const Map *first, const Map *second) {
    return maps_have_same_rules(first, second) && have_same_fixtures(first, second) &&
           have_same_rock(first, second) && strcmp(first->name, second->name) == 0 &&
           strcmp(first->author, second->author) == 0 && strcmp(first->hint, second->hint) == 0 &&
           first->mode == second->mode && first->edges == second->edges &&
           first->states_folds == second->states_folds &&
           (!first->states_folds || first->folds == second->folds) && first->grey == second->grey &&
           first->view == second->view && first->room_size == second->room_size;
}

bool maps_are_equal(const Map *first, const Map *second) {
    return maps_have_same_settings(first, second) && first->par == second->par &&
           memcmp(first->tiles, second->tiles, (size_t)map_cell_count(first)) == 0;
}
