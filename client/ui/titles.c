#include "ui/titles.h"

#include "system/translate.h"

const char *view_title(View view) {
    static const char *const TITLES[VIEW_COUNT] = {
        // Translators: These are the four ways of showing the world. This one is from outside.
        NC_("view", "surface"), NC_("view", "unfolded"), NC_("view", "first-person"),
        NC_("view", "retro")};
    return translated(TITLES[view]);
}
