// Files that the player hands in and out through the browser.
const CHOSEN_FILE = 'That file';
// These are private and link-local addresses, and names that the internet cannot have.
const LOCAL_HOSTS = [
  /^(10\.\d+|127\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^\[(f[cd][0-9a-f]{2}|fe[89ab][0-9a-f]):/,
  /^[^.:]+$/,
  /\.(local|lan|internal|home\.arpa)\.?$/,
];
// A dropped file is here for a moment, outside the folder that is stored.
const DROP_FOLDER = '/tmp';
// No map or collection is as large as the first, and no replay as the second.
const MOST_DROPPED_BYTES = 8 << 20;
const MOST_REPLAY_BYTES = 257 << 20;
// A browser may ask where to save a download before it reads it.
const DOWNLOAD_LASTS_MS = 600000;

export function cameSafely() {
  return isSecureContext || LOCAL_HOSTS.some(pattern => pattern.test(location.hostname));
}

function offerBlob(blob, name) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LASTS_MS);
}

export function offerFile(FS, path, name) {
  offerBlob(new Blob([FS.readFile(path)], { type: 'application/octet-stream' }), name);
}

export function offerImage(pixels, width, name) {
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  const sheet = document.createElement('canvas');
  sheet.width = image.width;
  sheet.height = image.height;
  sheet.getContext('2d').putImageData(image, 0, 0);
  sheet.toBlob(blob => offerBlob(blob, name), 'image/png');
}

function pick(isMultiple, takeFiles) {
  const picker = document.getElementById('picker');
  picker.value = '';
  picker.multiple = isMultiple;
  picker.onchange = () => takeFiles([...picker.files]);
  picker.click();
}

export function askForFile(FS, mostBytes, noteFile) {
  pick(false, async ([file]) => {
    // With one byte too many, it is the game that says that the file is too large.
    FS.writeFile(CHOSEN_FILE, new Uint8Array(await file.slice(0, mostBytes + 1).arrayBuffer()));
    noteFile();
  });
}

// A folder or a file that cannot be read is missing when the game looks for it, and the game says so.
async function handOver(FS, file, takeFile) {
  const path = `${DROP_FOLDER}/${file.name}`;
  const mostBytes = /\.replay$/i.test(file.name) ? MOST_REPLAY_BYTES : MOST_DROPPED_BYTES;
  const contents = await file.slice(0, mostBytes).arrayBuffer().catch(() => null);
  if (contents) {
    FS.writeFile(path, new Uint8Array(contents), { canOwn: true });
  }
  takeFile(path);
  if (contents) {
    FS.unlink(path);
  }
}

// Returns a function that opens the picker for several files.
export function startTakingFiles(FS, takeFile, showFiles) {
  const takeFiles = async files => {
    for (const file of files) {
      await handOver(FS, file, takeFile);
    }
    showFiles();
  };
  window.addEventListener('drop', event => takeFiles([...event.dataTransfer.files]));
  return () => pick(true, takeFiles);
}

// The browser would otherwise leave the page, to show what was dropped.
export function stayOnDrop() {
  for (const type of ['dragover', 'drop']) {
    window.addEventListener(type, event => event.preventDefault());
  }
}
