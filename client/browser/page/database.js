// The IndexedDB database of the player's files, to which only the newest tab can write.
//
// A file is a record under its path. Each tab that opens the database also stores the next number as a
// key, and every write fails if the number after the writer's is there. That needs no Web Lock, which
// plain HTTP lacks, and it holds for a tab that was frozen while another one opened.
export const HOME = '/home/web_user';
// The names and the version are those of Emscripten's IDBFS, which earlier releases used.
const VERSION = 21;
const STORE = 'FILE_DATA';

const resultOf = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const endOf = transaction => new Promise((resolve, reject) => {
  transaction.oncomplete = resolve;
  transaction.onabort = () => reject(transaction.error);
});

async function lastTurn(store) {
  const last = await resultOf(store.openKeyCursor(IDBKeyRange.upperBound(Infinity), 'prev'));
  return last?.key ?? 0;
}

async function takeTurnAndRead(store) {
  const turn = await lastTurn(store) + 1;
  store.put(true, turn);
  const paths = IDBKeyRange.lowerBound(HOME);
  const [keys, records] = await Promise.all([store.getAllKeys(paths), store.getAll(paths)].map(resultOf));
  return { turn, files: keys.map((path, i) => [path, records[i]]) };
}

export class Database {
  async connect() {
    this.connection?.close();
    const request = indexedDB.open(HOME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex('timestamp', 'timestamp');
    this.connection = await resultOf(request);
  }

  // Makes this tab the newest. Returns each path with its record, folders before their files.
  async open() {
    await this.connect();
    const transaction = this.connection.transaction(STORE, 'readwrite');
    const [{ turn, files }] = await Promise.all([takeTurnAndRead(transaction.objectStore(STORE)), endOf(transaction)]);
    this.turn = turn;
    return files;
  }

  // Returns the newest tab's turn, or 0 if the browser has cleared the database.
  async reopen() {
    await this.connect();
    return lastTurn(this.connection.transaction(STORE).objectStore(STORE));
  }

  // Stores all of the records or none. A path with no record is deleted. The browser has the whole
  // transaction before this returns, so it completes even if the page is reloaded at once.
  async write(records) {
    const transaction = this.connection.transaction(STORE, 'readwrite', { durability: 'strict' });
    const store = transaction.objectStore(STORE);
    store.add(true, this.turn + 1);
    store.delete(this.turn + 1);
    store.put(true, this.turn);
    try {
      for (const [path, record] of records) {
        if (record) {
          store.put(record, path);
        } else {
          store.delete(path);
        }
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    transaction.commit?.();
    await endOf(transaction);
  }
}
