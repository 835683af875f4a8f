// This runs before the page's own scripts. It keeps the log, which WebDriver cannot read, and stands
// in for what a driver cannot do. docs/testing.md lists those things.
const probe = { log: [] };
window.probe = probe;

for (const level of ['info', 'warn', 'error']) {
  const write = console[level];
  console[level] = (...words) => {
    probe.log.push([words.join(' '), level !== 'info']);
    if (document.hidden) {
      localStorage.loggedUnseen += `${words.join(' ')}\n`;
    }
    write(...words);
  };
}
window.addEventListener('error', event => probe.log.push([event.message, true]));
window.addEventListener('unhandledrejection', event => probe.log.push([`unhandled: ${event.reason}`, true]));

// Safari brings up the keyboard and the picker only while the player's own event is being handled.
for (const method of ['focus', 'click']) {
  HTMLInputElement.prototype[method] = function (...given) {
    probe[`${this.id}During`] = window.event?.type ?? 'nothing';
    if (this.type !== 'file') {
      HTMLElement.prototype[method].apply(this, given);
    }
  };
}

// A phone's keyboard makes only the visual viewport smaller.
probe.showKeyboard = height => {
  if (height) {
    Object.defineProperty(visualViewport, 'height', { value: innerHeight - height, configurable: true });
  } else {
    delete visualViewport.height;
  }
  visualViewport.dispatchEvent(new Event('resize'));
};

// Each real event of the mouse becomes one of a finger, which so has the rights of a real press.
probe.touchWithMouse = () => {
  let isDown = false;
  for (const [from, to] of [['mousedown', 'touchstart'], ['mousemove', 'touchmove'], ['mouseup', 'touchend']]) {
    window.addEventListener(from, mouse => {
      mouse.stopImmediatePropagation();
      mouse.preventDefault();
      if (isDown || to === 'touchstart') {
        isDown = to !== 'touchend';
        const { clientX, clientY, target } = mouse;
        const changedTouches = [{ identifier: 1, clientX, clientY, target }];
        const touches = isDown ? changedTouches : [];
        const event = new Event(to, { bubbles: true, cancelable: true });
        target.dispatchEvent(Object.assign(event, { changedTouches, touches, targetTouches: touches }));
      }
    }, true);
  }
};
if (navigator.vendor.startsWith('Apple')) {
  probe.touchWithMouse();
}
