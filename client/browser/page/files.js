// Files that the player hands in and out through the browser.
const CHOSEN_FILE = 'That file';
// These are private and link-local addresses, and names that the internet cannot have.
const LOCAL_HOSTS = [
  /^(10\.\d+|127\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^\[(f[cd][0-9a-f]{2}|fe[89ab][0-9a-f]):/,
  /^[^.:]+$/,
  /\.(local|lan|internal|home\.arpa)\.?$/,
];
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

export function askForFile(FS, mostBytes, noteFile) {
  const picker = document.getElementById('picker');
  picker.value = '';
  picker.onchange = async () => {
    // With one byte too many, it is the game that says that the file is too large.
    FS.writeFile(CHOSEN_FILE, new Uint8Array(await picker.files[0].slice(0, mostBytes + 1).arrayBuffer()));
    noteFile();
  };
  picker.click();
}
