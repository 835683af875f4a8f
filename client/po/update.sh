#!/usr/bin/env bash
# Writes snakefold.pot from the source, and brings each catalogue up to date with it.
# With --check it changes nothing, and fails if any of them is stale, unfinished or malformed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export LC_ALL=C.UTF-8
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The stock maps' words have the context "map".
map_words() {
    grep -HE '^(name|hint) *=|^\[[A-Z].*\]$' maps/*.map maps/arenas/*.map maps/quests/*.map maps/quests/campaign.txt |
        sed -E 's/["\\]/\\&/g; s/^([^:]*):([a-z]+ *= *(.*)|\[(.*)\])$/#: \1\nmsgctxt "map"\nmsgid "\3\4"\nmsgstr ""\n/'
}

find client common -name '*.[ch]' -o -name '*.js' | sort |
    xgettext --files-from=- --from-code=UTF-8 --add-comments=Translators --add-location=file --package-name=Snakefold \
        --keyword=_ --keyword=N_ --keyword=NN_:1,2 --keyword=C_:1c,2 --keyword=NC_:1c,2 --flag=_:1:pass-c-format --flag=C_:2:pass-c-format \
        --flag=text_of:1:c-format --flag=text_append:2:c-format --flag=toast_show:2:c-format --flag=FAIL:2:c-format \
        --flag=chat_log_note:3:c-format --flag=error_format:2:c-format --flag=caption_of:2:c-format --flag=canvas_label:4:c-format --flag=canvas_text:4:c-format --output="$work/code.pot"
{ sed -n '/^msgid ""/,/^$/{p;/^$/q}' "$work/code.pot" && map_words; } | sed 's/CHARSET/UTF-8/' | msguniq --output="$work/maps.pot"
sed -i 's/CHARSET/UTF-8/' "$work/code.pot"
msgcat --use-first "$work/code.pot" "$work/maps.pot" |
    sed '1,/^msgid ""/{/^#/d}; /^"POT-Creation-Date/d' >"$work/snakefold.pot"

if [[ ${1:-} != --check ]]; then
    cp "$work/snakefold.pot" client/po/
    find client/po -name '*.po' -exec msgmerge --quiet --update --backup=none --previous {} client/po/snakefold.pot \;
    exit
fi

if ! diff client/po/snakefold.pot "$work/snakefold.pot" >&2; then
    echo "client/po/snakefold.pot is stale. Run client/po/update.sh." >&2
    exit 1
fi
find client/po -name '*.po' -print0 | xargs -0 -r -n 1 msgfmt --check --output=/dev/null
find client/po -name '*.po' -print0 | xargs -0 -r -I {} msgcmp --no-fuzzy-matching {} client/po/snakefold.pot
