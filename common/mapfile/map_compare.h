// This says whether two maps, or parts of them, are the same.
#pragma once

#include "space/map.h"

bool portals_are_equal(const Portal *first, const Portal *second);
bool fixtures_are_equal(const Fixture *first, const Fixture *second);

// They have the same size and portals, and so the same links.
bool maps_have_same_links(const Map *first, const Map *second);
// They are played in the same way, but for their tiles.
bool maps_have_same_rules(const Map *first, const Map *second);
// Only their tiles and their pars may differ.
bool maps_have_same_settings(const Map *first, const Map *second);
bool maps_are_equal(const Map *first, const Map *second);
