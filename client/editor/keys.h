// Drawing with the keyboard or a gamepad, and the editor's shortcuts.
#pragma once

#include "editor/editor.h"
#include "ui/form.h"

// Call it while the stage has the focus. It takes the presses that move and use the cursor.
void keys_run_cursor(Editor *editor, Form *form);
// This acts on the form's event, if that is a shortcut.
void keys_run_shortcuts(Editor *editor, const Form *form);
