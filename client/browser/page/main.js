// Loads the game and steps it.
/* global createGame */
import { beginVisit, hasServer, pageAddress, refusedPart, setPlace } from './address.js';
import { askForFile, cameSafely, offerFile, offerImage, startTakingFiles, stayOnDrop } from './files.js';
import { canShare, startInFrame } from './frame.js';
import { _, askForLanguage, fetchFirstLanguage, fill, followLanguage, noteSetting } from './language.js';
import { announce, showOutline, startReader } from './reader.js';
import { canPlaySound, playSound, queueMusic, queuedMusicSeconds, startSound, wantsMusic } from './sound.js';
import { Storage } from './storage.js';
import { paintText, textCanvas } from './text.js';
import { copy, mirrorField, startTyping } from './typing.js';
import { fetchNewerGame, keepForOffline, noteIdle, upgradeAtStart } from './upgrade.js';
import { noteMenu, noteProgress, showFailing, startWarnings } from './warning.js';

const UNSEEN_STEP_MS = 50;
const MOST_QUOTED = 60;
// A socket that closes with this code keeps its seat.
const RECONNECTING = 4000;
const canvas = document.getElementById('canvas');
const progress = document.getElementById('progress');
let lastLine = '';
let hasStopped = false;

function cover(sentence) {
  if (hasStopped) {
    return;
  }
  document.getElementById('cover').hidden = !sentence;
  document.getElementById('message').textContent = sentence;
  progress.hidden = true;
}

// The button is the one way on.
function stop(sentence, label, action = () => location.reload()) {
  if (hasStopped) {
    return;
  }
  cover(sentence);
  hasStopped = true;
  const resume = document.getElementById('resume');
  resume.hidden = false;
  resume.textContent = label;
  resume.onclick = action;
}

function fail(error) {
  // The game exits only when it refuses its flags, which come from the address.
  if (error.name === 'ExitStatus') {
    const { part, drop } = refusedPart();
    stop(fill(_('The game cannot use the part of this link that says “%s”.'), part.slice(0, MOST_QUOTED)), _('Go on without it'), drop);
  } else {
    stop(error.message, _('Reload'));
  }
}

function giveWayToNewerTab(module) {
  stop(_('Snakefold is open in another tab, and your seat is there now. It plays in one tab at a time, so that nothing is lost.'),
    _('Play here'));
  module.WS.sockets.forEach(socket => socket?.close(RECONNECTING));
}

// Returns null if the game does not come whole.
async function download() {
  const response = await fetch(new URL('game.wasm', import.meta.url), { cache: 'no-cache' });
  const whole = response.clone().arrayBuffer();
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    progress.value += part.value.length;
  }
  return response.ok && progress.value === progress.max ? whole : null;
}

function setFullscreen(full) {
  if (document.fullscreenEnabled && full !== Boolean(document.fullscreenElement)) {
    const change = full ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    // It is refused unless the player has just pressed something, and the game must then hear that nothing changed.
    change.catch(() => document.dispatchEvent(new Event('fullscreenchange')));
  }
}

function run(module, game, storage) {
  let hasGraphics = true;
  let isStepping = false;
  const canDraw = () => hasGraphics && !document.hidden && !module.ctx.isContextLost();
  const call = action => {
    if (hasStopped || isStepping) {
      return;
    }
    isStepping = true;
    try {
      if (!action()) {
        throw new Error(lastLine);
      }
      storage.save();
    } catch (error) {
      console.error(error);
      fail(new Error(fill(_('The game has stopped. Reload to go on. (%s)'), error.message || error)));
    }
    isStepping = false;
  };
  const step = () => call(() => module._game_step(game, canDraw()));
  const frame = () => {
    requestAnimationFrame(frame);
    step();
  };
  frame();
  module.page.noteMessage = () => {
    if (document.hidden) {
      queueMicrotask(step);
    }
  };
  setInterval(module.page.noteMessage, UNSEEN_STEP_MS);
  // Safari copies, and opens a file or the keyboard, only from inside the event that asked for it.
  // SDL has had the event by now, since it began to listen first.
  for (const type of ['keydown', 'mousedown', 'touchend']) {
    window.addEventListener(type, () => call(() => module._game_answer_gesture(game, canDraw())));
  }
  window.addEventListener('pagehide', event => {
    // A page that the browser keeps for its Back button goes on where it was.
    if (!event.persisted && !hasStopped) {
      hasStopped = true;
      module._game_end_local_play(game);
    }
    storage.save(true);
  });
  const takeFile = path => call(() => {
    module.ccall('game_take_file', null, ['number', 'string'], [game, path]);
    return true;
  });
  module.page.askForFiles = startTakingFiles(module.FS, takeFile, () => call(() => module._game_show_files(game, canDraw())));
  startWarnings(() => module._game_export(game));
  // SDL hears only of the window's size, and a keyboard or a notch changes the canvas's alone.
  new ResizeObserver(() => window.dispatchEvent(new Event('resize'))).observe(canvas);
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  canvas.addEventListener('webglcontextlost', event => {
    event.preventDefault();
    hasGraphics = false;
    cover(_('The browser has taken the graphics away. The game goes on when they are back.'));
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
  module.page.noteLanguage = hasCome => call(() => module._game_note_language(game, hasCome, canDraw()));
  module.page.goBack = depth => call(() => module._game_go_back(game, depth, canDraw()));
  if (new URLSearchParams(location.search).has('verbose')) {
    window.describeScreen = () => JSON.parse(module.ccall('game_describe', 'string', ['number'], [game]));
  }
  startReader({
    focus: number => call(() => module._game_focus(game, number, canDraw())),
    use: (number, step) => call(() => module._game_use(game, number, step, canDraw())),
    pressBoardKey: () => module._game_press_board_key(game),
  });
  startTyping(text => module.ccall('game_set_text', null, ['string'], [text]));
}

function labelPage() {
  document.getElementById('field').setAttribute('aria-label', _('Text for the game'));
}

async function start() {
  const downloaded = download().catch(() => null);
  const hasLanguage = await fetchFirstLanguage();
  const message = document.getElementById('message');
  message.textContent = _('Loading…');
  followLanguage(labelPage);
  if (await upgradeAtStart(() => { message.textContent = _('Fetching the new version…'); })) {
    return;
  }
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe || !window.WebAssembly) {
    throw new Error(_('Snakefold needs WebGL 2 and WebAssembly, and this browser lacks one or has it turned off.'));
  }
  const wasmBinary = await downloaded;
  if (!wasmBinary) {
    throw new Error(_('The game could not be fetched. Reload to try again.'));
  }
  const page = {
    cameSafely, canPlaySound, copy, mirrorField, noteMenu, noteProgress, offerImage, paintText, playSound, queueMusic,
    queuedMusicSeconds, setFullscreen, setPlace, textCanvas, wantsMusic, goBack() {}, noteMessage() {},
    announce, canShare, fetchNewerGame, hasServer, noteIdle, noteSetting, pageAddress, showOutline,
    largestPicture: Math.min(probe.getParameter(probe.MAX_TEXTURE_SIZE), probe.getParameter(probe.MAX_RENDERBUFFER_SIZE),
      ...probe.getParameter(probe.MAX_VIEWPORT_DIMS)),
  };
  const log = line => {
    if (line.startsWith('snakefold:')) {
      lastLine = line;
    }
    console.info(line);
  };
  const module = await createGame({ canvas, page, wasmBinary, print: log, printErr: log });
  const storage = new Storage(module.FS, { showFailing, stop: () => giveWayToNewerTab(module) });
  await storage.load();
  page.isStored = () => storage.isStored();
  page.offerFile = (path, name) => offerFile(module.FS, path, name);
  page.askForFile = mostBytes => askForFile(module.FS, mostBytes, module._game_note_file);
  page.askForLanguage = code => askForLanguage(module.FS, code, hasCome => page.noteLanguage?.(hasCome));
  const { flags, place } = beginVisit(depth => page.goBack(depth));
  const game = module.ccall('game_start', 'number', ['string', 'string', 'string', 'string'],
    [flags.join('\n'), place, navigator.languages.join(':'), document.documentElement.lang]);
  if (!game) {
    throw new Error(lastLine);
  }
  startSound();
  cover('');
  run(module, game, storage);
  if (!hasLanguage) {
    page.noteLanguage(false);
  }
  keepForOffline();
}

document.documentElement.classList.add('started');
startInFrame();
stayOnDrop();
start().catch(fail);
