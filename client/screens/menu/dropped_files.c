#include "menu/dropped_files.h"

#include "mapfile/map_text.h"
#include "menu/pages.h"
#include "player_data/kept_maps.h"
#include "screens/replay_screen.h"
#include "system/translate.h"

#include <string.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

// A mail program or a browser may have added to a map's name, as in "maze.map.txt".
static bool is_named_as_map(const char *path) {
    return has_extension(path, ".map") || has_extension(path_stem(path).text, ".map");
}

static bool take_map(DroppedFiles *dropped, const char *path, Error *error) {
    Path stem = path_stem(path);
    if (!has_extension(path, ".map")) {
        stem = path_stem(stem.text);
    }
    Bytes text = {0};
    Map map = {0};
    bool good = file_read(path, MAP_MOST_BYTES, &text, error) &&
                map_parse_unchecked(path, text.data, text.size, &map, error) &&
                kept_maps_check_room(1, error) &&
                kept_maps_add_file(stem.text, &text, &dropped->last_map, error);
    map_free(&map);
    bytes_free(&text);
    if (good) {
        dropped->report.added++;
    }
    return good;
}

static bool take_replay(DroppedFiles *dropped, const char *path, Error *error) {
    if (dropped->has_replay) {
        return FAIL(error, _("%s: only one replay can be opened at a time"), path);
    }
    Playback replay = {0};
    if (!playback_load(&replay, path, error)) {
        playback_free(&replay);
        return false;
    }
    dropped->replay = replay;
    dropped->has_replay = true;
    return true;
}

static bool take_collection(DroppedFiles *dropped, const char *path, Error *error) {
    Collection collection;
    if (!collection_open(path, &collection, error)) {
        return false;
    }
    if (dropped->collection.count > 0) {
        collection_free(&collection);
        return FAIL(error, _("%s: only one collection can be opened at a time"), path);
    }
    dropped->collection = collection;
    return true;
}

// The player knows the file by its name, and in a browser its folder is none of theirs.
static Text without_folder(const char *path, const Error *error) {
    const char *slash = strrchr(path, '/');
    const char *cause = error->text;
    if (slash && strncmp(cause, path, (size_t)(slash + 1 - path)) == 0) {
        cause += slash + 1 - path;
    }
    Text fault;
    text_copy_printable(fault.text, sizeof fault.text, cause);
    return fault;
}

void dropped_files_take(DroppedFiles *dropped, const char *path, bool only_maps) {
    Error error;
    bool good = false;
    if (is_named_as_map(path)) {
        good = take_map(dropped, path, &error);
    } else if (only_maps) {
        error_format(&error, _("%s: only maps can be added now, so try it again from the title"),
                     path);
    } else if (has_extension(path, ".replay")) {
        good = take_replay(dropped, path, &error);
    } else {
        good = take_collection(dropped, path, &error);
    }
    if (good) {
        return;
    }
    DropReport *report = &dropped->report;
    if (report->refused < MOST_REPORTED_FILES) {
        report->faults[report->refused] = without_folder(path, &error);
    }
    report->refused++;
}

bool dropped_files_are_none(const DroppedFiles *dropped) {
    return dropped->report.added + dropped->report.refused + dropped->collection.count == 0 &&
           !dropped->has_replay;
}

Text drop_report_count(const DropReport *report) {
    if (report->refused > 0 && report->added + report->refused > 1) {
        return text_of(_("Maps added: %d. Files refused: %d."), report->added, report->refused);
    }
    if (report->added > 1) {
        return text_of(ngettext("%d map was added to your maps.",
                                "%d maps were added to your maps.", report->added),
                       report->added);
    }
    return report->added ? text_of(_("The map was added to your maps.")) : (Text){0};
}

void dropped_files_free(DroppedFiles *dropped) {
    collection_free(&dropped->collection);
    playback_free(&dropped->replay);
    *dropped = (DroppedFiles){0};
}

static void make_toast(const DropReport *report, Toast *toast) {
    Text count = drop_report_count(report);
    if (count.text[0] || report->refused) {
        toast_show(toast, "%s%s%s", count.text, count.text[0] && report->refused ? " " : "",
                   report->faults[0].text);
    }
}

void dropped_files_tell(DroppedFiles *dropped, Toast *toast) {
    make_toast(&dropped->report, toast);
    dropped_files_free(dropped);
}

Screen *dropped_files_show(DroppedFiles *dropped, Menu *menu) {
    const DropReport *report = &dropped->report;
    Screen *replay = NULL;
    if (dropped->collection.count > 0) {
        menu_open(menu, &MAPS_PAGE);
        menu_open_with(menu, &COLLECTION_PAGE, &dropped->collection, sizeof(Collection));
        dropped->collection = (Collection){0};
    } else if (report->added == 1 && report->refused == 0) {
        menu_open(menu, &MAPS_PAGE);
        open_map_page(menu, &dropped->last_map);
    } else if (report->added + report->refused > 0) {
        menu_open_with(menu, &MAPS_PAGE, report, sizeof *report);
        dropped->report = (DropReport){0};
    }
    if (dropped->has_replay) {
        replay = replay_screen_create(menu->context, &dropped->replay);
    }
    dropped_files_tell(dropped, &menu->context->toast);
    return replay;
}
