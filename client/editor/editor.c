#include "editor/editor.h"

#include "base/alloc.h"

Editor *editor_create(Context *context, const char *path, Bytes *copy, Error *error) {
    Editor *editor = alloc_zeroed(1, sizeof *editor);
    editor->context = context;
    editor->file = (MapFile){.context = context, .document = &editor->document};
    editor->tools = tools_for(&editor->document);
    editor->stage.zoom = 1;
    editor->stage.middle = v2(0.5f, 0.5f);
    editor->stage.graphics_resets = context->graphics_resets;
    editor->cursor.point = v2(0.5f, 0.5f);
    if (!map_file_open(&editor->file, path, copy, error)) {
        bytes_free(&editor->file.original);
        bytes_free(&editor->file.on_disk);
        free(editor);
        return NULL;
    }
    return editor;
}

void editor_destroy(Editor *editor) {
    tools_let_go(&editor->tools);
    map_file_close(&editor->file);
    checker_free(&editor->checker);
    solution_player_destroy(editor->solution);
    if (editor->stage.graphics_resets == editor->context->graphics_resets &&
        editor->stage.shape.sheet.framebuffer) {
        shape_view_free(&editor->stage.shape);
    }
    tools_free(&editor->tools);
    document_free(&editor->document);
    free(editor);
}

void editor_start_over(Editor *editor, Map *map) {
    tools_let_go(&editor->tools);
    map_file_start_over(&editor->file, map);
    editor->stage.zoom = 1;
    editor_note_change(editor);
}

void editor_note_change(Editor *editor) {
    editor->stage.sheet_is_current = false;
    map_file_save(&editor->file);
}

void editor_stop_solution(Editor *editor) {
    solution_player_destroy(editor->solution);
    editor->solution = NULL;
    editor->stage.sheet_is_current = false;
}

bool editor_update(Editor *editor, Nanos now) {
    if (editor->solution && solution_player_update(editor->solution, now)) {
        editor->stage.sheet_is_current = false;
    }
    if (editor->solution && solution_player_has_ended(editor->solution, now)) {
        editor_stop_solution(editor);
    }
    if (editor->tools.drag != DRAG_NONE) {
        return true;
    }
    bool has_news = !editor->is_covered && map_file_watch(&editor->file, now);
    if (has_news) {
        tools_let_go(&editor->tools);
        editor_stop_solution(editor);
    }
    if (checker_update(&editor->checker, &editor->file, now)) {
        editor->stage.sheet_is_current = false;
        has_news = true;
    }
    map_file_save(&editor->file);
    return has_news || editor->solution || editor->file.is_writing ||
           checker_is_busy(&editor->checker, &editor->document);
}

Topology editor_topology(const Editor *editor) {
    return editor->solution ? editor->solution->world.fold.to : editor->document.map.topology;
}
