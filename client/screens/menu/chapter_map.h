// Lays the chapters out as islands down a page, with one trail through all their quests.
#pragma once

#include "menu/quest_pictures.h"
#include "screens/quest_list.h"
#include "ui/form.h"

typedef struct {
    const QuestList *list;
    QuestPictures *pictures;
    // The quests from `first` up to `end` are shown, and become the form's next widgets in order.
    int first;
    int end;
} ChapterMap;

// This is how far an island and its scenery reach above its first row of quests.
enum { CHAPTER_HEADROOM = 100 };

// Cuts the map off the top of the space. Returns the quest that was chosen, or NULL.
const ListedQuest *chapter_map_run(Form *form, Box *space, ChapterMap map);
