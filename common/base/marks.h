// These mark text in a table for translation, and need no library. system/translate.h translates
// such text when it is shown.
#pragma once

#define N_(text) text
#define NC_(context, text) context "\004" text
// This fills two fields, which are passed to ngettext.
#define NN_(singular, plural) singular, plural
