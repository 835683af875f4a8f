// The page's own small notes. A frame or a private window may refuse them, which loses nothing of the player's.
export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch (error) {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch (error) {
    // The page does without it.
  }
}
