// Text goes through a real field, which brings the system's keyboard, input methods and clipboard.
const canvas = document.getElementById('canvas');
const field = document.getElementById('field');
const KEYS_FOR_GAME = /^(Enter|Escape|Tab|Arrow.*|F11)$/;
const KEYS_FOR_BROWSER = /^(F5|F12)$/;
const KEY_OF_INPUT_METHOD = 229;
let isComposing = false;
let isFingerDown = false;
let isKeyboardDue = false;

// A phone lays its keyboard over the page, and makes only the visual viewport smaller.
function fitAboveKeyboard() {
  const height = Math.round(visualViewport.height * visualViewport.scale);
  const hasKeyboard = height < innerHeight - 1;
  // The field stays over the top of the game for as long as it has the focus.
  if (canvas.style.height && !hasKeyboard) {
    field.blur();
  }
  canvas.style.height = hasKeyboard ? `${height - canvas.offsetTop}px` : '';
}

export function startTyping(setText) {
  field.addEventListener('input', () => setText(field.value));
  field.addEventListener('compositionstart', () => { isComposing = true; });
  field.addEventListener('compositionend', () => { isComposing = false; });
  // SDL listens on the window, and would take every key for itself.
  for (const type of ['keydown', 'keypress']) {
    document.addEventListener(type, event => {
      // Safari ends a composition before it reports the Enter that did so.
      const composes = event.isComposing || event.keyCode === KEY_OF_INPUT_METHOD;
      const edits = event.target === field && (composes || !KEYS_FOR_GAME.test(event.key));
      const isShortcut = (event.ctrlKey || event.metaKey) && !/^(Control|Meta|Arrow.*)$/.test(event.key);
      if (edits || isShortcut || KEYS_FOR_BROWSER.test(event.key)) {
        event.stopPropagation();
      } else if (event.target === field && event.key === 'Enter' && !event.code) {
        // A phone's Enter has no place on a keyboard, which is what SDL goes by.
        window.dispatchEvent(new KeyboardEvent(type, { key: 'Enter', code: 'Enter', keyCode: 13 }));
        window.dispatchEvent(new KeyboardEvent('keyup', { key: 'Enter', code: 'Enter', keyCode: 13 }));
      } else if (event.key === 'Tab') {
        event.preventDefault();
      }
    });
  }
  // The keyboard stays until the finger lifts, or what it is on would move from under it.
  // A button in play opens the chat as the finger lands, but Safari allows a keyboard only as it lifts.
  let wasTyping = false;
  canvas.addEventListener('touchstart', () => {
    isFingerDown = true;
    wasTyping = document.activeElement === field;
  });
  canvas.addEventListener('touchcancel', () => { isFingerDown = false; });
  canvas.addEventListener('touchend', () => {
    isFingerDown = false;
    if (isKeyboardDue) {
      field.focus({ preventScroll: true });
    } else if (wasTyping) {
      field.blur();
    }
    isKeyboardDue = false;
  });
  window.visualViewport?.addEventListener('resize', fitAboveKeyboard);
}

export function mirrorField(text, secret, onTouch, wantsKeyboard) {
  if (text === null) {
    isKeyboardDue = false;
    field.blur();
    return;
  }
  field.type = secret ? 'password' : 'text';
  field.classList.toggle('shown', Boolean(onTouch));
  if (field.value !== text && !isComposing) {
    field.value = text;
  }
  if (wantsKeyboard && document.activeElement !== field) {
    if (isFingerDown) {
      isKeyboardDue = true;
    } else {
      field.focus({ preventScroll: true });
    }
  }
}

// navigator.clipboard is missing on a plain http:// page, which is what a home network has.
export function copy(text) {
  const fill = event => {
    event.clipboardData.setData('text/plain', text);
    event.preventDefault();
  };
  // With nothing selected, Safari copies only if this event is cancelled.
  const allow = event => event.preventDefault();
  document.addEventListener('beforecopy', allow);
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('beforecopy', allow);
  document.removeEventListener('copy', fill);
  return copied;
}
