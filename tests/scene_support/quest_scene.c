#include "scene_support/quest_scene.h"

QuestScene quest_scene_of(const char *text) {
    Space *space = space_from_text(text_of("kind = quest\n%s", text).text);
    QuestScene quest = {.arena =
                            lone_arena(space, (RoomSettings){.mode = MODE_QUEST, .seats = 1}, 0),
                        .view = VIEW_UNFOLDED};
    quest.match = &quest.arena->referee.match;
    quest.scene = scene_create(quest.match);
    quest_scene_wait(&quest, 1);
    return quest;
}

void quest_scene_free(QuestScene *quest) {
    scene_destroy(quest->scene);
    arena_destroy(quest->arena);
}

static void note_tick(QuestScene *quest) {
    quest->scene->cue_count = 0;
    scene_note_tick(quest->scene);
    quest_scene_wait(quest, 0);
}

void quest_scene_move(QuestScene *quest, const char *moves) {
    MoveList list = {0};
    assert_true(moves_parse(moves, &list, &(Error){0}));
    for (int i = 0; i < list.count; i++) {
        Event event = {.type = EVENT_MOVE, .move = list.items[i]};
        if (!match_apply_event(quest->match, &event)) {
            event.type = EVENT_REFUSED_MOVE;
            assert_true(match_apply_event(quest->match, &event));
        }
    }
    free(list.items);
    note_tick(quest);
}

void quest_scene_undo(QuestScene *quest) {
    assert_true(
        match_apply_event(quest->match, &(Event){.type = EVENT_REWIND, .rewind = REWIND_ONE_MOVE}));
    note_tick(quest);
}

void quest_scene_wait(QuestScene *quest, float seconds) {
    scene_update(quest->scene, &(SceneMoment){.followed = 0,
                                              .own = true,
                                              .seconds = seconds,
                                              .pace = 1,
                                              .view = quest->view,
                                              .aspect = 16.0f / 9});
}
