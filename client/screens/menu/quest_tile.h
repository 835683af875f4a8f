// One quest on the map of chapters: its picture, its name, and how far the player has got with it.
#pragma once

#include "screens/quest_list.h"
#include "ui/form.h"
#include "ui/map_picture.h"

// Returns the width that keeps each word of its name whole.
float quest_tile_least_width(Canvas *canvas, const ListedQuest *quest);

// Draws the mark of a quest that has been solved.
void quest_tile_draw_stamp(Canvas *canvas, vec2s at, const ListedQuest *quest);
// The picture may be NULL. Returns whether the quest was chosen.
bool quest_tile_run(Form *form, Box box, const ListedQuest *quest, const MapPicture *picture);
// Both give a screen reader the meaning of a stamp, or of its absence.
const char *standing_words(bool is_solved, bool was_helped, bool is_perfect);
void quest_tile_tell_standing(const Canvas *canvas, Box box, const ListedQuest *quest);
