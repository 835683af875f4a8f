// What the game needs when it is in a frame of another site's page.
export const isFramed = window.top !== window;

export function startInFrame() {
  // SDL cancels the press, which would otherwise have brought the keyboard's focus here.
  window.addEventListener('pointerdown', () => document.hasFocus() || window.focus());
  try {
    navigator.getGamepads?.();
  } catch (error) {
    // SDL asks in every picture, and does not expect a refusal.
    navigator.getGamepads = () => [];
  }
}

// A frame has the function even where it may not use it.
export function canShare() {
  return Boolean(navigator.share && (!isFramed || navigator.canShare?.({ url: location.href })));
}
