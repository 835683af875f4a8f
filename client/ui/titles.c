#include "ui/titles.h"

#include "base/alloc.h"
#include "rules/frame.h"
#include "system/translate.h"

const char *view_title(View view) {
    static const char *const TITLES[VIEW_COUNT] = {
        // Translators: These are the four ways of showing the world. This one is from outside.
        NC_("view", "surface"), NC_("view", "unfolded"), NC_("view", "first-person"),
        NC_("view", "retro")};
    return translated(TITLES[view]);
}

const char *lens_title(Lens lens) {
    // Translators: A lens makes the world look as if it had this geometry.
    static const char *const TITLES[LENS_COUNT] = {NC_("lens", "flat"), NC_("lens", "hyperbolic"),
                                                   NC_("lens", "elliptic")};
    return translated(TITLES[lens]);
}

const char *colour_title(int colour) {
    static const char *const TITLES[] = {
        NC_("colour", "Any"),    NC_("colour", "Green"),  NC_("colour", "Red"),
        NC_("colour", "Sky"),    NC_("colour", "Orange"), NC_("colour", "Pink"),
        NC_("colour", "White"),  NC_("colour", "Mint"),   NC_("colour", "Violet"),
        NC_("colour", "Lime"),   NC_("colour", "Blue"),   NC_("colour", "Peach"),
        NC_("colour", "Crimson")};
    _Static_assert(COUNT_OF(TITLES) == COLOUR_COUNT + 1, "each colour has a title");
    return translated(TITLES[colour]);
}
