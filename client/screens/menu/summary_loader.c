#include "menu/summary_loader.h"

#include "mapfile/map_text.h"

// A map of this size takes a few milliseconds.
enum { MOST_BYTES_AT_ONCE = 16 << 10 };

typedef struct {
    Path file;
    Bytes text;
    MapSummary summary;
} Work;

static void summarise(void *data) {
    Work *work = data;
    work->summary = map_summary_of(work->file.text, &work->text);
    bytes_free(&work->text);
}

static void discard(void *data) {
    map_summary_free(&((Work *)data)->summary);
}

void summary_loader_start(SummaryLoader *loader, const Path *file, Bytes *text) {
    Work work = {.file = *file, .text = *text};
    *text = (Bytes){0};
    if (work.text.size > MOST_BYTES_AT_ONCE) {
        *loader = (SummaryLoader){.task = task_start(summarise, discard, &work, sizeof work)};
        return;
    }
    summarise(&work);
    *loader = (SummaryLoader){.is_loaded = true, .summary = work.summary};
}

void summary_loader_start_file(SummaryLoader *loader, const Path *file) {
    Bytes text = {0};
    Error error;
    if (file_read(file->text, MAP_MOST_BYTES, &text, &error)) {
        summary_loader_start(loader, file, &text);
    } else {
        summary_loader_fail(loader, file, &error);
    }
    bytes_free(&text);
}

void summary_loader_fail(SummaryLoader *loader, const Path *file, const Error *failure) {
    *loader =
        (SummaryLoader){.is_loaded = true, .summary = map_summary_of_failure(file->text, failure)};
}

bool summary_loader_update(SummaryLoader *loader) {
    Work *work = task_result(loader->task);
    if (!work) {
        return loader->task != NULL;
    }
    loader->summary = work->summary;
    loader->is_loaded = true;
    work->summary = (MapSummary){0};
    task_release(loader->task);
    loader->task = NULL;
    return false;
}

void summary_loader_free(SummaryLoader *loader) {
    task_release(loader->task);
    map_summary_free(&loader->summary);
    *loader = (SummaryLoader){0};
}
