// Sound, which a browser allows only after a tap, a click or a key.
const MOST_AT_ONCE = 16;
let context = null;
let limiter = null;
let playing = 0;

function wake() {
  // Esc, and a touch that scrolls, do not count for the browser.
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) {
    return;
  }
  if (!context) {
    context = new AudioContext();
    limiter = context.createDynamicsCompressor();
    limiter.threshold.value = -3;
    limiter.connect(context.destination);
  }
  // A phone also stops the sound for a call, or while another app is in front.
  if (context.state !== 'running') {
    context.resume();
  }
}

export function startSound() {
  for (const type of ['keydown', 'mousedown', 'touchend']) {
    window.addEventListener(type, wake, { capture: true });
  }
}

export function canPlaySound() {
  // A gamepad has no events, though some browsers count its buttons.
  if (!context && navigator.userActivation?.hasBeenActive) {
    wake();
  }
  return context?.state === 'running' && playing < MOST_AT_ONCE;
}

// The samples are left and right in turn.
export function playSound(samples, sampleRate) {
  const buffer = context.createBuffer(2, samples.length / 2, sampleRate);
  for (const channel of [0, 1]) {
    const side = buffer.getChannelData(channel);
    for (let i = 0; i < side.length; i++) {
      side[i] = samples[2 * i + channel];
    }
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.onended = () => playing--;
  source.connect(limiter);
  source.start();
  playing++;
}
