"""Usage: pseudo_language.py TEMPLATE CATALOGUE

Compiles the pseudo-language, in which each word is 40% longer than in English and has no ASCII letter. Any plain word
on a screen was therefore never marked for translation.
"""
import re
import string
import subprocess
import sys

ACCENTED = str.maketrans(string.ascii_letters, 'áƀçðéƒĝĥíĵķĺḿñóṕɋŕšţúṽŵẋýžÁƁÇÐÉḞĜĤÍĴĶĹḾÑÓṔǪŔŠŢÚṼŴẊÝŽ')
# The first group has what must stay as it is: escapes, formats and words in braces.
PIECE = re.compile(r'(\\.|%%|%(?:\d\$)?[-+0#]*[\d.*]*[lzh]*[a-zA-Z]|\{[a-z_-]+\})|[A-Za-z]+')


def lengthened(english):
    """The padding is shared out so that the whole text, with its blanks, grows by 40%."""
    words = [piece[0] for piece in PIECE.finditer(english) if not piece[1]]
    fixed = sum(len(piece[1] or '') for piece in PIECE.finditer(english))
    growth = 0.4 * (len(english) - fixed) / max(sum(map(len, words)), 1)
    owed = 0.5

    def lengthen(piece):
        nonlocal owed
        if piece[1]:
            return piece[1]
        added, owed = divmod(owed + growth * len(piece[0]), 1)
        return (piece[0] + (piece[0].lower() * 9)[:int(added)]).translate(ACCENTED)

    return PIECE.sub(lengthen, english)


def main(template, catalogue):
    english = subprocess.run(['msgen', '--no-wrap', template], check=True, stdout=subprocess.PIPE, encoding='utf-8').stdout
    header, *entries = english.split('\n\n')
    header = header.replace('nplurals=INTEGER; plural=EXPRESSION', 'nplurals=2; plural=n != 1')
    for i, entry in enumerate(entries):
        source, mark, translation = entry.partition('\nmsgstr')
        entries[i] = source + mark + re.sub(r'"(.*)"', lambda line: f'"{lengthened(line[1])}"', translation)
    subprocess.run(['msgfmt', '--check-format', f'--output={catalogue}', '-'], input='\n\n'.join([header, *entries]),
                   check=True, encoding='utf-8')


if __name__ == '__main__':
    main(*sys.argv[1:])
