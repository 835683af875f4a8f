// The player's files, kept in IndexedDB, and handed in and out through the browser.
const HOME = '/home/web_user';
const CHOSEN_FILE = '/tmp/the chosen file';
// This is more than the game accepts, so that it is the game that says so.
const MOST_CHOSEN_BYTES = 1 << 16;
// The local server writes its database without telling anyone.
const SAVE_INTERVAL_MS = 2000;
const NOT_KEPT = 'This browser does not keep your name, settings and progress. Export your identity from Profile.';
const OTHER_TAB = 'Snakefold is open in a newer tab, which is now the one that saves your settings and progress.';

// `tell` gets a sentence for the player whenever saving stops.
export async function openFiles({ FS, IDBFS }, tell) {
  const sync = load => new Promise((resolve, reject) => FS.syncfs(load, error => error ? reject(error) : resolve()));
  let saves = true;
  let queue = Promise.resolve();
  let isQueued = false;
  const stop = sentence => {
    if (saves) {
      saves = false;
      tell(sentence);
    }
  };
  const saveSoon = () => {
    if (saves && !isQueued) {
      isQueued = true;
      queue = queue.then(async () => {
        isQueued = false;
        if (saves) {
          await sync(false);
        }
      }).catch(() => stop(NOT_KEPT));
    }
  };
  try {
    // A save makes the store just like this tab's files, so two tabs would undo each other's.
    const tabs = new BroadcastChannel('snakefold');
    tabs.postMessage('opened');
    tabs.onmessage = () => stop(OTHER_TAB);
    // IDBFS would stop the whole game if it found none.
    indexedDB.cmp(0, 0);
    FS.mount(IDBFS, {}, HOME);
    await sync(true);
  } catch (error) {
    stop(NOT_KEPT);
  }
  setInterval(saveSoon, SAVE_INTERVAL_MS);
  document.addEventListener('visibilitychange', saveSoon);
  return saveSoon;
}

export function offerFile(FS, path) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([FS.readFile(path)], { type: 'application/octet-stream' }));
  link.download = path.slice(path.lastIndexOf('/') + 1);
  link.click();
  FS.unlink(path);
}

export function askForFile(FS, noteFile) {
  const picker = document.getElementById('picker');
  picker.value = '';
  picker.onchange = async () => {
    FS.writeFile(CHOSEN_FILE, new Uint8Array(await picker.files[0].slice(0, MOST_CHOSEN_BYTES).arrayBuffer()));
    noteFile();
  };
  picker.click();
}
