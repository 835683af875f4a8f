// One quest on the map of chapters: its picture, its name, and how far the player has got with it.
#pragma once

#include "screens/quest_list.h"
#include "ui/form.h"
#include "ui/map_picture.h"

// The picture may be NULL. Returns whether the quest was chosen.
bool quest_tile_run(Form *form, Box box, const ListedQuest *quest, const MapPicture *picture);
