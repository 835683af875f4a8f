// Pictures of the stock quests and of the player's own. A server may have others, which get none.
#pragma once

#include "protocol/limits.h"
#include "ui/map_picture.h"

typedef struct {
    // The id of one of the player's own ends at its #.
    char id[QUEST_ID_CAPACITY];
    MapPicture picture;
} QuestPicture;

// Starts as {0}.
typedef struct {
    QuestPicture *items;
    int count;
    int capacity;
} QuestPictures;

void quest_pictures_load(QuestPictures *pictures);
void quest_pictures_free(QuestPictures *pictures);
// Returns NULL if there is none.
const MapPicture *quest_pictures_find(const QuestPictures *pictures, const char *id);
