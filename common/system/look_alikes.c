#include "system/look_alikes.h"

#include "base/alloc.h"

#include <uchar.h>

// Each row has the characters that can pass for an ASCII one, themselves or as capitals. They are
// the small capitals, and those that Unicode's UTS #39 counts as confusable with a letter or digit.
// clang-format off
static const struct {
    char plain;
    const char32_t *others;
} LIKE_ASCII[] = {
    {'2', U"\u01A8\u01BB\u03E9\u14BF\uA645\uA6EF\uA75B"},
    {'3', U"\u021D\u025C\u0292\u0437\u0499\u04E1\u2CCD\uA76B\U000118CA\U00016F3B\U0001D206"},
    {'4', U"\u13CE\U000118CF"},
    {'5', U"\U000118DB"},
    {'6', U"\u0431\u13EE\u2CD3\U000118D5"},
    {'7', U"\U000104FA\U000118C6\U0001D212"},
    {'8', U"\u0223\u09EA\u0A6A\U0001031A\U0001E8CB"},
    {'9', U"\u09ED\u0A67\u0B68\u0D6D\u2CCB\uA76F\U000118CC\U000118D6"},
    {'a', U"\u0251\u03B1\u0430\u13AA\u15C5\u1D00\u2376\u237A\uA4EE\U000102A0\U00016F40"},
    {'b', U"\u0180\u0183\u0185\u0253\u0299\u03B2\u0432\u044C\u0463\u048D\u13CF\u13F4\u1472"
          U"\u1473\u15AF\u15F7\uA4D0\uA7B5\U00010282\U000102A1\U00010301"},
    {'c', U"\u00A2\u023C\u0441\u04AB\u13DF\u1D04\u20A1\u2CA5\uA4DA\U000102A2\U00010302"
          U"\U0001043D\U0001051C\U000118E9\U000118F2\U0001F16E\U0001F74C"},
    {'d', U"\u00F0\u0111\u018C\u0256\u0257\u0501\u13A0\u13E7\u146F\u15DE\u15EA\u1D05\u20AB"
          U"\uA4D2\uA4D3"},
    {'e', U"\u0247\u03B5\u0435\u04BD\u04BF\u13AC\u1D07\u212E\u22FF\u2D39\uA4F0\uAB32\U00010286"
          U"\U000118CE"},
    {'f', U"\u0192\u03DD\u0584\u15B4\u1D6E\u1E9D\uA4DD\uA730\uA799\uAB35\U00010287\U000102A5"
          U"\U00010525\U000118C2\U0001D213"},
    {'g', U"\u018D\u01E5\u0260\u0261\u0262\u050D\u0581\u13C0\u13F3\u1D83\uA4D6"},
    {'h', U"\u0127\u0266\u029C\u03B7\u043D\u045B\u04A3\u04BB\u04C8\u04CA\u0570\u13BB\u13C2"
          U"\u13F2\u157C\u2C68\u2C8F\uA4E7\uA695\U000102CF"},
    {'i', U"\u0131\u0142\u019A\u01C0\u0268\u0269\u026A\u026B\u026D\u029F\u03B9\u0456\u04CF"
          U"\u05D5\u05DF\u0627\u0661\u0673\u06F1\u07CA\u13A5\u13DE\u14AA\u16C1\u1D7B\u1D7C"
          U"\u2223\u2373\u2378\u23FD\u2C93\u2CD1\u2D4F\uA4E1\uA4F2\uA647\U0001028A\U00010309"
          U"\U00010320\U00010443\U00010526\U000118C3\U000118D2\U00016F16\U00016F28\U0001D22A"
          U"\U0001E8C7"},
    {'j', U"\u0249\u029D\u03F3\u0458\u13AB\u148D\u1D0A\uA4D9"},
    {'k', U"\u0199\u03BA\u043A\u049B\u049F\u13E6\u16D5\u1D0B\u20AD\u2C6A\u2C95\uA4D7\uA741"
          U"\U00010518"},
    {'m', U"\u0271\u03BC\u03FB\u043C\u04CE\u13B7\u15F0\u16D6\u1D0D\u1D6F\u20A5\u2C99\uA4DF"
          U"\U000102B0\U00010311\U00011700\U000118E3"},
    {'n', U"\u019E\u0272\u0273\u0274\u03BD\u0578\u057C\u1D70\u2C9B\uA4E0\U0001018E\U00010513"},
    {'o', U"\u00F8\u0275\u03B8\u03BF\u03C3\u043E\u0473\u04E9\u0585\u05E1\u0647\u0665\u06BE"
          U"\u06C1\u06D5\u06F5\u06FF\u07C0\u0966\u09E6\u0A66\u0AE6\u0B20\u0B66\u0BE6\u0C66"
          U"\u0CE6\u0D20\u0D66\u0E50\u0ED0\u1010\u101D\u1040\u10FF\u12D0\u13A4\u13BE\u13EB"
          U"\u1D0F\u1D11\u2296\u229D\u236C\u2C9F\u2D31\u2D41\u2D54\u3007\uA4F3\uA74B\uAB3D"
          U"\uAB3E\U00010292\U000102AB\U0001042C\U000104EA\U00010516\U000114D0\U000118C8\U000118D7"
          U"\U000118E0\U0001D21A\U0001F714"},
    {'p', U"\u01A5\u03C1\u0440\u13E2\u146D\u1D18\u1D7D\u2374\u2CA3\uA4D1\U00010295"},
    {'q', U"\u02A0\u051B\u0563\u0566\u2D55"},
    {'r', U"\u024D\u027C\u027D\u0280\u0433\u0493\u13A1\u13B1\u13D2\u1587\u1D26\u1D72\u2C85"
          U"\uA4E3\uAB47\uAB48\U000104DC\U00016F35\U0001D216"},
    {'s', U"\u01BD\u0282\u0455\u057F\u13D5\u13DA\u1D74\uA4E2\uA731\U00010296\U00010448"
          U"\U000118C1\U00016F3A"},
    {'t', U"\u0167\u01AD\u0288\u03C4\u0442\u04AD\u13A2\u1D1B\u1D75\u20AE\u22A4\u2361\u27D9"
          U"\u2C66\u2CA7\uA4D4\U00010297\U000102B1\U00010315\U00016F0A\U0001F768"},
    {'u', U"\u0289\u028B\u057D\u1200\u13CC\u144C\u1D1C\u1D7E\u222A\u22C3\uA4F4\uA79F\uAB4E"
          U"\uAB52\U000104F6\U000118D8\U00016F42"},
    {'v', U"\u0475\u05D8\u0667\u06F7\u13D9\u142F\u1D20\u2228\u22C1\u2D38\uA4E6\uA6DF\U00010197"
          U"\U0001051D\U00011706\U000118C0\U00016F08\U0001D20D\U0001F708"},
    {'w', U"\u026F\u0461\u047D\u051D\u0561\u13B3\u13D4\u1D21\u20A9\uA4EA\uA761\U000114C5"
          U"\U0001170A\U0001170E\U0001170F\U000118E6\U000118EF"},
    {'x', U"\u00D7\u03C7\u0445\u04B3\u1541\u157D\u166D\u16B7\u2573\u292B\u292C\u2A2F\u2A30"
          U"\u2CAD\u2D5D\uA4EB\uAB53\U00010196\U00010290\U000102B4\U00010317\U00010322\U00010527"
          U"\U000118EC"},
    {'y', U"\u00A5\u01B4\u024F\u0263\u028F\u03B3\u03C5\u0443\u04AF\u04B1\u10E7\u13A9\u13BD"
          U"\u1D8C\u1EFF\u2CA9\uA4EC\uAB5A\U000102B2\U000118DC\U00016F43"},
    {'z', U"\u01B6\u0225\u0290\u03B6\u13C3\u1D22\u1D76\uA4DC\U000102F5\U000118C4\U000118C9"
          U"\U000118E5"},
};
// clang-format on

// In each pair, the first character passes for the second.
static const char32_t ASCII_PAIRS[] = U"0o1ili|i";
static const char32_t JAPANESE_PAIRS[] = U"夕タ口ロ一ー力カ工エ二ニ八ハ卜トへヘ";
static const char32_t PAIRS_AS_TYPED[] = U"νvυuϹcϲc";

static int32_t replace(int32_t point, const char32_t *pairs) {
    for (const char32_t *pair = pairs; *pair; pair += 2) {
        if (pair[0] == (char32_t)point) {
            return (int32_t)pair[1];
        }
    }
    return point;
}

int32_t look_alike_as_typed(int32_t point) {
    return replace(point, PAIRS_AS_TYPED);
}

int32_t look_alike_when_folded(int32_t point) {
    if (point < 0x80) {
        return replace(point, ASCII_PAIRS);
    }
    for (int i = 0; i < COUNT_OF(LIKE_ASCII); i++) {
        for (const char32_t *other = LIKE_ASCII[i].others; *other; other++) {
            if (*other == (char32_t)point) {
                return LIKE_ASCII[i].plain;
            }
        }
    }
    return replace(point, JAPANESE_PAIRS);
}
