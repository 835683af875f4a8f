// What the page does when the browser may lose the player's files.
import { _, followLanguage } from './language.js';
import { recall, remember } from './notes.js';

const REMIND_AFTER_MS = 7 * 24 * 3600 * 1000;
const warning = document.getElementById('warning');
const sentence = document.getElementById('sentence');
let isFailing = false;
let isFailureDismissed = false;
let hasProgress = false;
let mayBeEvicted = false;
let isInMenu = false;

// The advice can wait for a menu, where it covers no game.
function update() {
  let text = '';
  if (isFailing && !isFailureDismissed) {
    text = _('This browser does not keep your name, settings and progress just now. Export them to a file.');
  } else if (mayBeEvicted && isInMenu) {
    text = _('This browser deletes your progress after seven days without a visit. Export it to a file. ' +
      'To keep it for good, choose Share, add the game to your Home Screen or Dock, and import the file there.');
  }
  if (sentence.textContent !== text) {
    sentence.textContent = text;
    warning.hidden = !text;
    console.info(`notice: ${text}`);
  }
}

function dismiss() {
  if (isFailing && !isFailureDismissed) {
    isFailureDismissed = true;
  } else {
    mayBeEvicted = false;
    remember('advisedAt', Date.now());
  }
  update();
}

export function startWarnings(exportIdentity) {
  followLanguage(() => {
    document.getElementById('export').textContent = _('Export');
    document.getElementById('dismiss').textContent = _('Not now');
    update();
  });
  document.getElementById('dismiss').onclick = dismiss;
  document.getElementById('export').onclick = () => {
    exportIdentity();
    dismiss();
  };
}

export function showFailing(failing) {
  isFailing = failing;
  isFailureDismissed = isFailureDismissed && failing;
  update();
}

export function noteMenu(inMenu) {
  isInMenu = inMenu;
  update();
}

// Firefox asks the player before it makes storage persistent, so this waits until there is a reason.
export function noteProgress() {
  if (hasProgress || isFailing) {
    return;
  }
  hasProgress = true;
  navigator.storage?.persist?.().catch(() => {});
  // Every browser on an iPhone has Safari's engine, and its rule.
  const isSafari = navigator.vendor.startsWith('Apple');
  const isInstalled = navigator.standalone || matchMedia('(display-mode: standalone)').matches;
  mayBeEvicted = isSafari && !isInstalled && Date.now() - Number(recall('advisedAt')) > REMIND_AFTER_MS;
}
