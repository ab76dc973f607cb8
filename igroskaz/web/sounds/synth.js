// The game's sounds, made of small bells and bursts of hiss. The table's microphone hears them too,
// so they are short, soft, and without the low pitch and harmonics of a voice.

/** @typedef {[seconds: number, hertz: number, lasts: number, loudness: number]} Strike */
/** @typedef {keyof typeof SOUNDS} Sound */

const ATTACK_SECONDS = 0.003;
const SILENT = 0.0001;
const [C, E, G] = [2093, 2637, 3136];

/** @type {(count: number, strike: (n: number) => Strike) => Strike[]} */
const series = (count, strike) => Array.from({ length: count }, (_, n) => strike(n));
/** @type {(notes: number[], step: number, lasts: number) => Strike[]} */
const run = (notes, step, lasts) => notes.map((hertz, n) => [n * step, hertz, lasts, 0.07]);

/** @satisfies {Record<string, {bells?: Strike[], taps?: Strike[]}>} */
export const SOUNDS = {
  card: { taps: series(2, (n) => [n * 0.06, 4200 - n * 1700, 0.09, 0.14 + n * 0.14]) },
  interruption: { bells: run([G, G], 0.11, 0.3) },
  applause: {
    taps: series(14, (n) => [
      n * 0.045 + (n % 3) * 0.012,
      2400 + (n % 4) * 500,
      0.07,
      0.26 - n / 70,
    ]),
  },
  verdict: { bells: run([G, C], 0.16, 0.4) },
  reveal: { bells: run([C, E, G], 0.07, 0.4) },
  dice: { taps: series(7, (n) => [n * (0.05 + n * 0.008), 3000 + (n % 3) * 700, 0.035, 0.3]) },
  nudge: { bells: run([E], 0, 0.3) },
  win: { bells: run([C, E, G, E, G, C * 2], 0.11, 0.45) },
};

/**
 * @param {BaseAudioContext} context
 * @param {Sound} name
 * @param {number} at On the context's clock.
 */
export function synthesise(context, name, at) {
  /** @type {{bells?: Strike[], taps?: Strike[]}} */
  const { bells = [], taps = [] } = SOUNDS[name];
  /** @type {(source: AudioScheduledSourceNode, output: AudioNode, strike: Strike) => void} */
  const ring = (source, output, [seconds, , lasts, loudness]) => {
    const start = at + seconds;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(loudness, start + ATTACK_SECONDS);
    envelope.gain.exponentialRampToValueAtTime(SILENT, start + lasts);
    output.connect(envelope).connect(context.destination);
    source.start(start);
    source.stop(start + lasts);
  };
  for (const strike of bells) {
    const bell = new OscillatorNode(context, { frequency: strike[1] });
    ring(bell, bell, strike);
  }
  const buffer = taps.length ? hiss(context) : null;
  for (const strike of taps) {
    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    const band = new BiquadFilterNode(context, { type: "bandpass", frequency: strike[1] });
    ring(source, source.connect(band), strike);
  }
}

/**
 * The same hiss every time, so that what is played is what was tested against the listener.
 * @param {BaseAudioContext} context
 */
function hiss({ sampleRate }) {
  const buffer = new AudioBuffer({ sampleRate, length: Math.round(sampleRate / 10) });
  const modulus = 2 ** 31 - 1;
  let state = 1;
  const next = () => (state = (state * 48271) % modulus) / modulus;
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => next() * 2 - 1),
    0,
  );
  return buffer;
}
