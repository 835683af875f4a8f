// Sound, which a browser allows only after a tap, a click or a key.
// The context has the rate of client/sound/synth.h, since resampled pieces of music would not join.
const SAMPLE_RATE = 48000;
const MOST_AT_ONCE = 16;
// Music is queued this many seconds ahead, and further while the game's steps are far apart.
const LEAST_LEAD = 0.4;
const MOST_LEAD = 2.5;
// A long wait between steps is forgotten over about this many seconds.
const MEMORY = 10;
// The browser's audio thread may already have played this far past the time that it reports.
const MARGIN = 0.05;
const FADE = 0.05;
let context = null;
let limiter = null;
let musicFader = null;
let playing = 0;
// This is in frames, so that each piece starts on the very frame after the last.
let musicEnd = 0;
let lastAsked = 0;
let longestWait = 0;

function open() {
  context = new AudioContext({ sampleRate: SAMPLE_RATE });
  limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20 });
  // A compressor with those settings makes everything 1.7 dB louder, and this takes that off.
  limiter.connect(new GainNode(context, { gain: 0.82 })).connect(context.destination);
  musicFader = new GainNode(context, { gain: 0 });
  musicFader.connect(limiter);
}

function wake() {
  // Esc, and a touch that scrolls, do not count for the browser.
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) {
    return;
  }
  if (!context) {
    open();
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

function isRunning() {
  // A gamepad has no events, though some browsers count its buttons.
  if (!context && navigator.userActivation?.hasBeenActive) {
    wake();
  }
  return context?.state === 'running';
}

// The samples are left and right in turn.
function sourceOf(samples) {
  const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
  for (const channel of [0, 1]) {
    const side = buffer.getChannelData(channel);
    for (let i = 0; i < side.length; i++) {
      side[i] = samples[2 * i + channel];
    }
  }
  return new AudioBufferSourceNode(context, { buffer });
}

export function canPlaySound() {
  return isRunning() && playing < MOST_AT_ONCE;
}

export function playSound(samples) {
  const source = sourceOf(samples);
  source.onended = () => playing--;
  source.connect(limiter);
  source.start();
  playing++;
}

export function queuedMusicSeconds() {
  return context ? Math.max(musicEnd / SAMPLE_RATE - context.currentTime, 0) : 0;
}

export function wantsMusic() {
  if (!isRunning()) {
    return false;
  }
  const wait = context.currentTime - lastAsked;
  lastAsked = context.currentTime;
  longestWait *= Math.exp(-wait / MEMORY);
  // After a longer wait than any lead could cover, the music was most likely off.
  if (wait < MOST_LEAD) {
    longestWait = Math.max(longestWait, wait);
  }
  return queuedMusicSeconds() < Math.min(LEAST_LEAD + 2 * longestWait, MOST_LEAD);
}

// The queue always ends in a fade, which the next piece calls off. So if the game stalls for longer
// than the lead, the music dies away and comes back without a click.
export function queueMusic(samples) {
  const fadeStart = () => musicEnd / SAMPLE_RATE - FADE;
  if (fadeStart() > context.currentTime + MARGIN) {
    musicFader.gain.cancelScheduledValues(fadeStart());
  } else {
    musicEnd = Math.max(musicEnd, Math.ceil((context.currentTime + 2 * MARGIN) * SAMPLE_RATE));
    musicFader.gain.setTargetAtTime(1, musicEnd / SAMPLE_RATE, FADE / 7);
  }
  const source = sourceOf(samples);
  source.connect(musicFader);
  source.start(musicEnd / SAMPLE_RATE);
  musicEnd += source.buffer.length;
  musicFader.gain.setTargetAtTime(0, fadeStart(), FADE / 7);
}
