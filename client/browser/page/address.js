// Keeps the address and the history in step with the game, so that a reload comes back to the same
// room, Back goes up a page, and a new link is followed.
//
// The history has an entry for each page between the title and the one that is open. An entry's state
// has its `depth`, the `flags` that lead back to its room, and the `visit` that made it. An entry with
// another visit, or with no state, is somewhere that the player has asked to go.
//
// A frame shares its history with the page round it, so there the game leaves it alone.
import { isFramed } from './frame.js';

// These of the desktop's flags can follow a ? in the address.
const FLAGS = ['language', 'lens', 'quality', 'quest', 'room', 'verbose', 'view'];
// These say which game to start, so they are dropped once the player is somewhere else.
const PLACE_FLAGS = ['quest', 'room'];
// This is today's puzzle, or that of the date which follows.
const DAILY = /^#daily(?:-(.*))?$/i;
// This is a whole map. A link that was cut short may have lost even its equals sign.
const MAP = /^#map(=|%3d|$)/i;
// The game refuses a link of this length as too large, and a much longer one would not fit its stack.
const MOST_PASSED_ON = 70000;

// A static host may need the name index.html, and a game server never does.
export const hasServer = document.querySelector('meta[name=snakefold-server]').content === 'yes';
export const pageAddress = location.origin + (hasServer ? location.pathname.replace(/index\.html$/, '') : location.pathname);
let visit;
let isReloading = false;
// The browser is on its way to an entry that this file has asked for.
let isTravelling = false;

export function reload() {
  if (!isReloading) {
    isReloading = true;
    location.reload();
  }
}

function isOnOwnEntry() {
  return history.state?.visit === visit;
}

function followHistory(goBack) {
  visit = history.state?.visit ?? Math.random();
  history.replaceState({ depth: 0, flags: [], ...history.state, visit }, '');
  window.addEventListener('popstate', () => {
    if (!isOnOwnEntry()) {
      reload();
    } else if (isTravelling) {
      isTravelling = false;
    } else {
      goBack(history.state.depth);
    }
  });
}

// Returns the game's flags, and the `place` after the # if no flag can stand for it.
// `goBack` is called when the player presses the browser's Back.
export function beginVisit(goBack) {
  if (isFramed) {
    window.addEventListener('hashchange', reload);
  } else {
    followHistory(goBack);
  }
  const wayBack = isFramed ? [] : history.state.flags;
  const query = new URLSearchParams(location.search);
  const flags = [...query]
    .filter(([name]) => FLAGS.includes(name))
    .flatMap(([name, value]) => value ? [`--${name}`, value] : [`--${name}`]);
  const daily = DAILY.exec(location.hash);
  if (MAP.test(location.hash)) {
    flags.push('--map', location.hash.replace(MAP, '#map=').slice(0, MOST_PASSED_ON));
  } else if (location.hash.toLowerCase() === '#edit') {
    return { flags, place: 'edit' };
  } else if (daily) {
    flags.push('--daily', ...daily[1] ? ['--date', daily[1]] : []);
  } else if (hasServer && (location.hash.length > 1 || query.has('room'))) {
    flags.push('--connect', pageAddress + location.hash, ...wayBack);
  } else if (wayBack.includes('--connect')) {
    flags.push(...wayBack);
  } else {
    return { flags, place: location.hash.slice(1, MOST_PASSED_ON) };
  }
  return { flags, place: '' };
}

function addressOf(fragment) {
  const parts = location.search.slice(1).split('&');
  const kept = parts.filter(part => part && !(fragment && PLACE_FLAGS.includes(part.split('=')[0])));
  return location.pathname + (kept.length > 0 ? `?${kept.join('&')}` : '') + (fragment && `#${fragment}`);
}

export function setPlace(depth, fragment, flags) {
  // The event for a new link may be still to come, and its address must be left as it is.
  if (isFramed || isReloading || isTravelling || !isOnOwnEntry()) {
    return;
  }
  if (depth < history.state.depth) {
    isTravelling = true;
    history.go(depth - history.state.depth);
    return;
  }
  const address = addressOf(/^(map=)?[\w-]*$/.test(fragment) ? fragment : '');
  while (history.state.depth < depth) {
    history.pushState({ ...history.state, depth: history.state.depth + 1 }, '');
  }
  if (address !== location.pathname + location.search + location.hash || `${flags}` !== `${history.state.flags}`) {
    history.replaceState({ ...history.state, flags }, '', address);
  }
}

// Returns the part of the address that the game has refused, and a function that goes on without it.
export function refusedPart() {
  return {
    part: location.search || location.hash,
    drop() {
      location.replace(location.pathname + (location.search && location.hash));
    },
  };
}
