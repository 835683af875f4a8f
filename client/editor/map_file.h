// Keeps a document's file in step with it. Each step is saved as it is made, and a change that
// something else makes to the file becomes a step too.
#pragma once

#include "document/document.h"
#include "screens/context.h"

// This borrows the context and the document, and stays at one address.
typedef struct {
    Context *context;
    Document *document;
    // A new map has no file there until its first step.
    Path path;
    // This is the text whose comments and layout are kept.
    Bytes original;
    // This is what the file held when it was last read or written.
    Bytes on_disk;
    // These are the document's revisions that were last saved, and last tried.
    int saved_revision;
    int tried_revision;
    bool is_writing;
    // This is why the latest write failed, or empty.
    Error failure;
    // This changes whenever the file does.
    uint64_t stamp;
    Nanos next_look;
} MapFile;

// This fills in the document too. It takes over `copy`, which is the text to start from if there is
// no path. With neither, or with a file that is missing or empty, the map is new and has no tiles.
bool map_file_open(MapFile *file, const char *path, Bytes *copy, Error *error);
// This puts a new map in the document, in place of the one that is there.
void map_file_start_over(MapFile *file, Map *map);
// This waits until all is saved, or cannot be.
void map_file_close(MapFile *file);

// This appends the text of the committed map.
void map_file_text(const MapFile *file, Bytes *text);
// This begins to save any step that is not saved yet.
void map_file_save(MapFile *file);
// This has the next save write the file even if no step has been made.
void map_file_mark_unsaved(MapFile *file);
// Call it while nothing is being dragged. It returns whether the file changed the document.
bool map_file_watch(MapFile *file, Nanos now);
bool map_file_is_saved(const MapFile *file);

// Returns the file that was last open in the editor, or an empty path.
Path map_file_last_edited(void);
