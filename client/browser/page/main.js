// Loads the game and steps it.
/* global createGame */
import { askForFile, offerFile, openFiles } from './files.js';
import { paintText, textCanvas } from './text.js';
import { copy, mirrorField, startTyping } from './typing.js';

// These of the desktop's flags can follow a ? in the address.
const FLAGS = ['lens', 'quality', 'quest', 'room', 'verbose', 'view'];
const UNSEEN_STEP_MS = 50;
const canvas = document.getElementById('canvas');
const progress = document.getElementById('progress');
const server = location.origin + location.pathname.replace(/index\.html$/, '');
let lastLine = '';
let hasFailed = false;
let isReloading = false;

function cover(sentence) {
  document.getElementById('cover').hidden = !sentence;
  document.getElementById('message').textContent = sentence;
  progress.hidden = true;
}

function fail(error) {
  hasFailed = true;
  cover(error.name === 'ExitStatus' ? lastLine : error.message);
}

async function download() {
  const response = await fetch('game.wasm');
  if (!response.ok) {
    throw new Error(`The game could not be fetched (HTTP status ${response.status}). Reload to try again.`);
  }
  const whole = response.clone().arrayBuffer();
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    progress.value += part.value.length;
  }
  return whole;
}

function flagsOfAddress() {
  const flags = [...new URLSearchParams(location.search)]
    .filter(([name]) => FLAGS.includes(name))
    .flatMap(([name, value]) => value ? [`--${name}`, value] : [`--${name}`]);
  return location.hash.length > 1 ? [...flags, '--connect', server + location.hash] : flags;
}

function setFullscreen(full) {
  if (document.fullscreenEnabled && full !== Boolean(document.fullscreenElement)) {
    // It is refused unless the player has just pressed something.
    const change = full ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(() => {});
  }
}

function setFragment(fragment) {
  if (!isReloading && fragment !== location.hash.slice(1) && /^\w*$/.test(fragment)) {
    history.replaceState(history.state, '', location.pathname + location.search + (fragment && '#') + fragment);
  }
}

// It reloads once for each version, since a page from another host may stay as old as it is.
function reloadForUpgrade(version) {
  if (history.state?.reloadedFor !== version) {
    history.replaceState({ reloadedFor: version }, '');
    isReloading = true;
    location.reload();
  }
}

function run(module, game) {
  let hasGraphics = true;
  let isStepping = false;
  const canDraw = () => hasGraphics && !document.hidden && !module.ctx.isContextLost();
  const call = action => {
    if (hasFailed || isStepping) {
      return;
    }
    isStepping = true;
    try {
      if (!action()) {
        throw new Error(lastLine);
      }
    } catch (error) {
      console.error(error);
      fail(new Error(`The game has stopped. Reload to go on. (${error.message || error})`));
    }
    isStepping = false;
  };
  const step = atOnce => call(() => module._game_step(game, canDraw(), atOnce));
  const frame = () => {
    requestAnimationFrame(frame);
    step(false);
  };
  frame();
  module.page.noteMessage = () => {
    if (document.hidden) {
      queueMicrotask(() => step(false));
    }
  };
  setInterval(module.page.noteMessage, UNSEEN_STEP_MS);
  // A phone opens its keyboard, or a file, only from inside the touch that asked for it.
  window.addEventListener('touchend', () => step(true));
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('webglcontextlost', event => {
    event.preventDefault();
    hasGraphics = false;
    cover('The browser has taken the graphics away. The game goes on when they are back.');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    // What the game still holds is of the lost context, and deleting it must do nothing.
    for (const kind of ['buffers', 'framebuffers', 'programs', 'renderbuffers', 'textures', 'vaos']) {
      module.GL[kind].fill(null);
    }
    hasGraphics = true;
    cover('');
    call(() => module._game_reset_graphics(game));
  });
  document.addEventListener('fullscreenchange', () => module._game_note_fullscreen(game, Boolean(document.fullscreenElement)));
  window.addEventListener('hashchange', () => location.reload());
  startTyping(text => module.ccall('game_set_text', null, ['string'], [text]));
}

async function start() {
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe || !window.WebAssembly) {
    throw new Error('Snakefold needs WebGL 2 and WebAssembly, and this browser lacks one or has it turned off.');
  }
  const page = { copy, mirrorField, paintText, reloadForUpgrade, server, setFragment, setFullscreen, textCanvas, noteMessage() {} };
  const log = line => {
    if (line.startsWith('snakefold:')) {
      lastLine = line;
    }
    console.info(line);
  };
  const module = await createGame({ canvas, page, wasmBinary: await download(), print: log, printErr: log });
  let game = 0;
  let notice = '';
  const tell = sentence => {
    notice = sentence;
    if (game && sentence) {
      module.ccall('game_tell', null, ['number', 'string'], [game, sentence]);
    }
  };
  page.saveSoon = await openFiles(module, tell);
  page.offerFile = path => offerFile(module.FS, path);
  page.askForFile = () => askForFile(module.FS, module._game_note_file);
  game = module.ccall('game_start', 'number', ['string'], [flagsOfAddress().join('\n')]);
  if (!game) {
    throw new Error(lastLine);
  }
  tell(notice);
  page.saveSoon();
  cover('');
  run(module, game);
}

start().catch(fail);
