// Quiet tones, made in the browser.
import { prefers } from "./preferences.js";

const TUNES = { card: [330], turn: [660, 880], low: [440, 440], win: [523, 659, 784] };
let audio;

// Browsers allow sound only after a press.
for (const press of ["pointerup", "keydown"]) {
  addEventListener(press, () => prefers("sounds") && (audio ??= new AudioContext()).resume());
}

export function play(tune, delay = 0) {
  if (!prefers("sounds") || audio?.state !== "running") return;
  TUNES[tune].forEach((frequency, index) => {
    const start = audio.currentTime + delay + index * 0.12;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(tune === "card" ? 0.03 : 0.07, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.18);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}
