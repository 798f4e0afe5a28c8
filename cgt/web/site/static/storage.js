// Python's records, each under the words of its link. The device keeps those in which a game has
// begun. Each tab also keeps what is on its own screen, so that a reload gives exactly that.
// A browser may refuse to keep anything; the games then go on without it.

const KEY = `cgt ${location.pathname.replace(/index\.html$/, "")}`;
const VERSION = 1;
const MOST = 200;

class Records {
  constructor(storage) {
    this.storage = storage; // its name, since merely to look at it may throw
  }

  all() {
    try {
      const stored = JSON.parse(window[this.storage].getItem(KEY));
      return new Map(stored.version === VERSION ? stored.matches : []);
    } catch {
      return new Map();
    }
  }

  get(words) {
    return this.all().get(words);
  }

  // Where the storage is full, the oldest records make room.
  set(words, record) {
    const records = this.all();
    records.delete(words);
    records.set(words, record);
    for (let matches = [...records].slice(-MOST); matches.length; matches = matches.slice(1)) {
      try {
        return window[this.storage].setItem(KEY, JSON.stringify({ version: VERSION, matches }));
      } catch {
        // full, or turned off
      }
    }
  }
}

export const device = new Records("localStorage");
export const tab = new Records("sessionStorage");

const withoutSeats = (words) => words.replace(/\s+--(opponent|first)(=|\s+)\S+/g, "");

// The device's records of the same game, whoever the opponent was, oldest first.
export function recordsLike(words) {
  const alike = [...device.all()].filter(([other]) => withoutSeats(other) === withoutSeats(words));
  return alike.map(([, record]) => record);
}
