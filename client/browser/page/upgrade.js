// Installs the service worker, and moves to a new version when that interrupts nothing.
import { reload } from './address.js';
import { followLanguage } from './language.js';

// All of one version's files are in one folder, which index.html names.
const FOLDER = new URL('.', import.meta.url).pathname.split('/').slice(-2)[0];
const SCOPE = new URL('..', import.meta.url).href;
// After these, the game starts as it is, and a new version waits until the player is at the title.
const MOST_CHECK_MS = 2000;
const MOST_DOWNLOAD_MS = 30000;
let askedFor = null;
let isNeededByServer = false;
let hasComeLate = false;

// The worker is missing over plain HTTP, and a frame may refuse it.
async function ownRegistration() {
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    return registration?.scope === SCOPE ? registration : null;
  } catch (error) {
    return null;
  }
}

function within(milliseconds, promise) {
  return Promise.race([promise, new Promise(resolve => setTimeout(resolve, milliseconds))]);
}

// This waits until a worker that is being installed has taken over, or has failed.
async function installation(registration) {
  const worker = registration.installing ?? registration.waiting;
  while (worker && !['activated', 'redundant'].includes(worker.state)) {
    await new Promise(resolve => worker.addEventListener('statechange', resolve, { once: true }));
  }
}

// A worker answers this as it would answer a reload.
async function reloadWouldUpgrade() {
  const page = await fetch(location.href, { cache: 'reload' }).then(response => response.text()).catch(() => '');
  const folder = /game-[0-9a-f]+/.exec(page)?.[0];
  return Boolean(folder) && folder !== FOLDER;
}

// Call it before the game starts. Returns whether the page is reloading for a new version.
export async function upgradeAtStart(noteDownload) {
  const registration = await ownRegistration();
  if (!registration?.active) {
    return false;
  }
  const hasChecked = registration.update().then(() => true, () => true);
  const upgrades = hasChecked.then(() => installation(registration)).then(reloadWouldUpgrade);
  upgrades.then(isNew => { hasComeLate = isNew; });
  if (!await within(MOST_CHECK_MS, hasChecked)) {
    return false;
  }
  if (registration.installing) {
    noteDownload();
  }
  if (!await within(MOST_DOWNLOAD_MS, upgrades)) {
    return false;
  }
  reload();
  return true;
}

// Call it once the game has started, so that the worker finds the files in the browser's cache.
export async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register('service_worker.js');
    await installation(registration);
    followLanguage(code => registration.active?.postMessage(code));
  } catch (error) {
    console.info('offline: this browser does not keep the game');
  }
}

// A server has said that it speaks this newer protocol. The page's host may have nothing newer.
export async function fetchNewerGame(version) {
  if (askedFor === version) {
    return;
  }
  askedFor = version;
  const registration = await ownRegistration();
  if (registration) {
    await registration.update().catch(() => {});
    await installation(registration);
  }
  isNeededByServer = await reloadWouldUpgrade();
}

export function noteIdle(isAtTitle) {
  if (isNeededByServer || (hasComeLate && isAtTitle)) {
    reload();
  }
}
