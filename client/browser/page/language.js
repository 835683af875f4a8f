// Fetches the catalogue of the player's language, for the game and for the page's own sentences.
import { recall, remember } from './notes.js';

const CODES = ['en', ...document.documentElement.dataset.languages.split(' ').filter(Boolean)];
const RIGHT_TO_LEFT = /^(ar|fa|he|ur)/;
// This is where language_use in client/platform/language.c has gettext look.
const FOLDER = '/share/snakefold/locale/snakefold/LC_MESSAGES';
const MO_MAGIC = 0x950412de;
const MOST_WAIT_MS = 20000;
const catalogues = new Map([['en', { words: new Map() }]]);
const listeners = [];
let wanted = 'en';
let shown = 'en';

export function _(text) {
  return catalogues.get(shown).words.get(text) ?? text;
}

export function fill(sentence, value) {
  return sentence.replace('%s', () => value);
}

// The listener is called with the code, now and whenever the language changes.
export function followLanguage(listener) {
  listeners.push(listener);
  listener(shown);
}

// It throws if the file is not a whole catalogue.
function wordsIn(buffer) {
  const file = new DataView(buffer);
  const number = place => file.getUint32(place, true);
  const decoder = new TextDecoder();
  const text = (table, i) => decoder.decode(new Uint8Array(buffer, number(table + 8 * i + 4), number(table + 8 * i)));
  if (number(0) !== MO_MAGIC) {
    throw new Error('the file is not a catalogue');
  }
  return new Map(Array.from({ length: number(8) }, (unused, i) => [text(number(12), i), text(number(16), i)]));
}

function show(code) {
  shown = code;
  document.documentElement.lang = code.replace('_', '-');
  document.documentElement.dir = RIGHT_TO_LEFT.test(code) ? 'rtl' : 'ltr';
  listeners.forEach(listener => listener(code));
}

// Returns false if the language is still wanted and cannot be had.
async function fetchAndShow(code) {
  wanted = code;
  try {
    if (!catalogues.has(code)) {
      const response = await fetch(new URL(`${code}.mo`, import.meta.url), { signal: AbortSignal.timeout?.(MOST_WAIT_MS) });
      const buffer = await response.arrayBuffer();
      catalogues.set(code, { words: wordsIn(buffer), bytes: new Uint8Array(buffer) });
    }
  } catch (error) {
    console.info(`language: ${code} could not be fetched: ${error.message}`);
  }
  if (wanted !== code) {
    return true;
  }
  show(catalogues.has(code) ? code : 'en');
  return shown === code;
}

// The page speaks before the game has read its settings, so it keeps a note of what they said.
export function fetchFirstLanguage() {
  const stem = name => name.split(/[-_.@:]/)[0].toLowerCase();
  const wishes = [new URLSearchParams(location.search).get('language'), recall('language'), ...navigator.languages];
  return fetchAndShow(wishes.map(wish => wish && CODES.find(code => stem(code) === stem(wish))).find(Boolean) ?? 'en');
}

export function noteSetting(code) {
  remember('language', code);
}

// Returns the code of the language that the game can use now. If another has to be fetched,
// `noteFetched` is told later whether it came.
export function askForLanguage(FS, code, noteFetched) {
  if (code !== wanted && catalogues.has(code)) {
    wanted = code;
    show(code);
  } else if (code !== wanted) {
    fetchAndShow(code).then(noteFetched);
  }
  const path = `${FOLDER}/${shown}.mo`;
  if (shown !== 'en' && !FS.analyzePath(path).exists) {
    FS.mkdirTree(FOLDER);
    FS.writeFile(path, catalogues.get(shown).bytes);
  }
  return shown;
}
