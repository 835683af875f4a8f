// The game's files are in memory. This copies every change to the database, and knows when it is there.
import { Database, HOME } from './database.js';

// This is how often a failed write is tried again, and a replay that is growing is stored.
const INTERVAL_MS = 2000;

function listFiles(folder, path, found = new Map()) {
  for (const [name, node] of Object.entries(folder.contents)) {
    found.set(`${path}/${name}`, node);
    if (node.isFolder) {
      listFiles(node, `${path}/${name}`, found);
    }
  }
  return found;
}

export class Storage {
  // `showFailing` is told whether changes are going unsaved. `stop` is called when a newer tab has the files.
  constructor(FS, { showFailing, stop }) {
    Object.assign(this, { FS, showFailing, stop });
    this.database = new Database();
    // These are the files that the database has or is being sent, and those written to since.
    this.sent = new Map();
    this.written = new Set();
    // Any failed write may have been meant to delete these.
    this.deleted = new Set();
    this.writesUnderWay = 0;
    // It is 'absent', 'open', 'broken', 'reopening' or 'stopped'.
    this.state = 'absent';
    this.failures = 0;
  }

  // If the files cannot be read, nothing is ever written, since a new key would replace the player's.
  async load() {
    const { FS, database } = this;
    let files;
    try {
      files = await database.open().catch(() => database.open());
    } catch (error) {
      this.showFailing(true);
      return;
    }
    for (const [path, { mode, contents, timestamp }] of files) {
      if (FS.isDir(mode)) {
        FS.mkdirTree(path);
      } else {
        FS.writeFile(path, contents, { canOwn: true });
      }
      FS.chmod(path, mode);
      FS.utime(path, timestamp.getTime(), timestamp.getTime());
    }
    this.sent = this.files();
    this.state = 'open';
    this.watch();
  }

  watch() {
    // A file's time is too coarse to show every change.
    const write = this.FS.write;
    this.FS.write = (stream, ...rest) => {
      this.written.add(stream.node);
      return write(stream, ...rest);
    };
    // An older tab would otherwise learn of this one only from its next write.
    if (window.BroadcastChannel) {
      this.tabs = new BroadcastChannel('snakefold');
      this.tabs.onmessage = () => this.reopen();
      this.tabs.postMessage('opened');
    }
    setInterval(() => this.catchUp(), INTERVAL_MS);
    document.addEventListener('visibilitychange', () => document.hidden ? this.save(true) : this.reopen());
  }

  files() {
    return listFiles(this.FS.lookupPath(HOME).node, HOME);
  }

  recordOf(path, node) {
    const record = { timestamp: new Date(node.timestamp), mode: node.mode };
    return node.isFolder ? record : { ...record, contents: this.FS.readFile(path) };
  }

  // Call it between steps of the game, when its files agree with each other.
  save(evenForReplays = false) {
    if (this.state !== 'open') {
      return;
    }
    const files = this.files();
    const isNew = ([path, node]) => this.sent.get(path) !== node;
    const changed = [...files].filter(file => isNew(file) || this.written.has(file[1]));
    const gone = [...this.sent.keys()].filter(path => !files.has(path));
    if (gone.length > 0 || changed.some(file => evenForReplays || isNew(file) || !file[0].endsWith('.replay'))) {
      gone.forEach(path => this.deleted.add(path));
      this.sent = files;
      this.written.clear();
      this.send([...gone.map(path => [path, null]), ...changed.map(([path, node]) => [path, this.recordOf(path, node)])]);
    }
  }

  async send(records) {
    this.writesUnderWay++;
    try {
      await this.database.write(records);
      if (this.state === 'open') {
        this.failures = 0;
        this.showFailing(false);
      }
    } catch (error) {
      this.forgetWhatWasSent();
      this.noteFailure();
    }
    this.writesUnderWay--;
  }

  // The next write then has everything.
  forgetWhatWasSent() {
    this.sent = new Map([...this.sent.keys(), ...this.deleted].map(path => [path, null]));
  }

  // One failure is usual, since Safari closes the connections of tabs in the background.
  noteFailure() {
    if (this.state !== 'open') {
      return;
    }
    this.state = 'broken';
    this.failures++;
    if (this.failures === 1) {
      this.reopen();
    } else {
      this.showFailing(true);
    }
  }

  async reopen() {
    if (this.state !== 'open' && this.state !== 'broken') {
      return;
    }
    this.state = 'reopening';
    let newest;
    try {
      newest = await this.database.reopen();
    } catch (error) {
      this.state = 'broken';
      this.showFailing(true);
      return;
    }
    if (newest === 0) {
      this.forgetWhatWasSent();
    } else if (newest !== this.database.turn) {
      this.state = 'stopped';
      this.stop();
      return;
    }
    this.state = 'open';
    this.showFailing(this.failures > 1);
    this.save(true);
  }

  catchUp() {
    if (this.state === 'broken') {
      this.reopen();
    } else if (this.writesUnderWay === 0) {
      this.save(true);
    }
  }

  // Returns whether all that the game has written so far will be there after a reload.
  isStored() {
    this.save();
    return this.state === 'open' && this.writesUnderWay === 0;
  }
}
