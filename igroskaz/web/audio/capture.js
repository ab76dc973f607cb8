// Runs on the audio thread: mixes the microphone down to 16-bit mono frames.

const FRAME_SAMPLES = 2048;
const FULL_SCALE = 32767;

// TypeScript has no library for a worklet's globals.
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);

class Capture extends AudioWorkletProcessor {
  frame = new Int16Array(FRAME_SAMPLES);
  filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([channels]) {
    for (let index = 0; index < (channels[0]?.length ?? 0); index++) {
      let sum = 0;
      for (const channel of channels) sum += channel[index];
      this.frame[this.filled++] = Math.max(-1, Math.min(1, sum / channels.length)) * FULL_SCALE;
      if (this.filled === FRAME_SAMPLES) {
        this.port.postMessage(this.frame.buffer);
        this.filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("capture", Capture);
