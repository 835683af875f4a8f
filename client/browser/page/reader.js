// A screen reader cannot read a canvas, so unseen elements lie over it. client/app/outline.h says what the game sends.
const root = document.getElementById('reader');
const news = document.getElementById('news');
const field = document.getElementById('field');
const fieldName = document.getElementById('field-name');
const ROLES = { button: 'button', option: 'button', switch: 'switch', field: 'textbox', log: 'log', area: 'application' };
const TAGS = { heading: 'h1', stepper: 'input' };
const MOST_NEWS_KEPT = 6;
// The elements of the page that is shown, and the item that each last had.
const elements = new Map();
const items = new WeakMap();
let page = document.createElement('div');
let focusedKey = '';

function set(element, attribute, value) {
  if (element.getAttribute(attribute) !== String(value)) {
    element.setAttribute(attribute, value);
  }
}

function paragraphOf(text) {
  return Object.assign(document.createElement('p'), { textContent: text });
}

function setLines(element, lines) {
  if (lines.join('\n') !== [...element.children].map(child => child.textContent).join('\n')) {
    element.replaceChildren(...lines.map(paragraphOf));
  }
}

function create(item) {
  const element = document.createElement(TAGS[item.kind] ?? 'div');
  if ('number' in item) {
    // The game moves the focus, in its own order.
    element.tabIndex = -1;
  }
  if (item.kind in ROLES) {
    set(element, 'role', ROLES[item.kind]);
  }
  if (item.kind === 'stepper') {
    // Every screen reader can adjust a real slider. This one rests in its middle, so it can always go both ways.
    Object.assign(element, { type: 'range', min: -1, max: 1, value: 0 });
  }
  if (item.kind === 'log') {
    // Chat is spoken with the news, wherever the player is.
    set(element, 'aria-live', 'off');
  }
  return element;
}

function fill(element, item) {
  const [left, top, width, height] = item.box.map(length => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  // A lone star or tick has its meaning among the other details.
  const details = (item.details ?? []).filter(text => /[\p{L}\p{N}]/u.test(text));
  switch (item.kind) {
    case 'heading':
      element.textContent = item.name;
      break;
    case 'text':
      setLines(element, item.name.trim().split('\n'));
      break;
    case 'log':
      set(element, 'aria-label', item.name);
      setLines(element, item.details);
      break;
    case 'field':
      set(element, 'aria-label', item.name);
      set(element, 'aria-placeholder', item.value ? '' : details.join(' '));
      element.textContent = item.value;
      break;
    case 'area':
      set(element, 'aria-label', item.name);
      break;
    default:
      set(element, 'aria-label', [item.name, ...details].filter(Boolean).join(', '));
  }
  if (item.kind === 'stepper') {
    set(element, 'aria-valuetext', item.value);
  } else if (item.kind === 'switch') {
    set(element, 'aria-checked', item.is_on);
  } else if (item.kind === 'option') {
    set(element, 'aria-pressed', item.is_on);
  } else {
    element.removeAttribute('aria-pressed');
  }
}

// A button that becomes the chosen option is still the same element.
function keyOf(item, countOfTexts) {
  return 'number' in item ? `${ROLES[item.kind]} ${item.number}` : `${item.kind} ${countOfTexts}`;
}

// The focus is never taken from the page's own buttons, nor from a page that has this one in a frame.
function followFocus() {
  const element = elements.get(focusedKey);
  const active = document.activeElement;
  const isTyping = active === field && ['field', 'area'].includes(items.get(element)?.kind);
  const isFree = active === document.body || active === field || active.id === 'canvas' || root.contains(active);
  if (element && isFree && !isTyping && (window === window.top || document.hasFocus())) {
    element.focus({ preventScroll: true });
  }
}

function startPage(outline) {
  page = document.createElement('div');
  page.dataset.title = outline.title;
  if (outline.is_menu) {
    // The focus lands inside, and a dialog's name is spoken when it does.
    set(page, 'role', 'dialog');
    set(page, 'aria-label', outline.title);
  }
  elements.clear();
  root.replaceChildren(page);
}

function place(keyed) {
  for (const [key, element] of elements) {
    if (!keyed.has(key)) {
      element.remove();
      elements.delete(key);
    }
  }
  let next = page.firstChild;
  for (const [key, item] of keyed) {
    const element = elements.get(key) ?? create(item);
    elements.set(key, element);
    if (JSON.stringify(item) !== JSON.stringify(items.get(element))) {
      items.set(element, item);
      fill(element, item);
    }
    if (element === next) {
      next = next.nextSibling;
    } else {
      page.insertBefore(element, next);
    }
  }
}

// The one real field is on no page, and keeps the focus from one of the game's fields to the next. So both are news.
function nameField(name, newTitle) {
  if (name && newTitle) {
    announce(newTitle);
  } else if (name && fieldName.textContent && name !== fieldName.textContent) {
    announce(name);
  }
  fieldName.textContent = name;
}

export function showOutline(outline) {
  const isNewPage = outline.title !== page.dataset.title || outline.is_menu !== page.hasAttribute('role');
  if (isNewPage) {
    startPage(outline);
  }
  let countOfTexts = 0;
  const keyed = new Map(outline.items.map(item => [keyOf(item, 'number' in item ? 0 : countOfTexts++), item]));
  place(keyed);
  const [key, item] = [...keyed].find(([, { number }]) => number === outline.focus) ?? [''];
  nameField(item?.kind === 'field' ? item.name : '', isNewPage ? outline.title : '');
  if (isNewPage && outline.items[1]?.kind === 'text') {
    // A page that starts with text, such as why a game has failed, has that spoken with its name.
    page.children[1].id = 'page-text';
    set(page, 'aria-describedby', 'page-text');
  }
  if (key !== focusedKey || document.activeElement === document.body) {
    focusedKey = key;
    followFocus();
  }
}

// Each piece of news is a new element, so the same words are spoken again when the same thing happens again.
export function announce(text) {
  news.append(paragraphOf(text.trim()));
  while (news.children.length > MOST_NEWS_KEPT) {
    news.firstChild.remove();
  }
}

// Exploring by touch finds only what can be pointed at. Nothing but a screen reader can reach the elements before this is on,
// and a drag, a wheel or a moving mouse turns it off again.
function allowPointing() {
  for (const type of ['click', 'input']) {
    root.addEventListener(type, () => root.classList.add('explored'));
  }
  for (const type of ['touchmove', 'wheel', 'mousemove']) {
    root.addEventListener(type, event => {
      if (type !== 'mousemove' || event.movementX || event.movementY) {
        root.classList.remove('explored');
      }
    }, { passive: true });
  }
}

// `game` has focus(number), use(number, step) and pressBoardKey().
export function startReader(game) {
  allowPointing();
  root.addEventListener('focusin', ({ target }) => {
    // The element that has the game's focus also gets this when the window is back in front.
    if (target !== elements.get(focusedKey)) {
      root.classList.add('explored');
      game.focus(items.get(target).number);
    }
  });
  root.addEventListener('click', ({ target }) => {
    const item = items.get(target);
    if (item?.kind === 'field') {
      game.focus(item.number);
      field.focus({ preventScroll: true });
    } else if (['button', 'option', 'switch'].includes(item?.kind)) {
      game.use(item.number, 0);
    }
  });
  root.addEventListener('input', ({ target }) => {
    const step = target.valueAsNumber;
    target.value = 0;
    game.use(items.get(target).number, step);
  });
  document.addEventListener('keydown', event => {
    // The game has the key too, and a stepper must not take two steps.
    if (event.target.type === 'range' && /^(Arrow|Page|Home|End)/.test(event.key) && !event.altKey) {
      event.preventDefault();
    }
    if (event.code === 'KeyB' && event.target !== field && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) {
      game.pressBoardKey();
    }
  });
  // The real field stands in for the game's while it has the focus, and is otherwise only in the way.
  set(field, 'aria-hidden', document.activeElement !== field);
  field.addEventListener('focus', () => set(field, 'aria-hidden', false));
  field.addEventListener('blur', () => {
    set(field, 'aria-hidden', true);
    queueMicrotask(() => document.activeElement === document.body && followFocus());
  });
}
