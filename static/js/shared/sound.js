// Recorded cards and chips, and a few quiet tones made in the browser.
import card from "../../sounds/card.mp3" with { type: "bytes" };
import chip from "../../sounds/chip.mp3" with { type: "bytes" };
import chips from "../../sounds/chips.mp3" with { type: "bytes" };
import { prefers } from "./preferences.js";

const RECORDINGS = { card, chip, chips };
const TUNES = {
  turn: [660, 880],
  low: [440, 440],
  win: [523, 659, 784],
  blackjack: [659, 784, 1047, 1319],
  champion: [523, 523, 659, 784, 659, 784, 1047],
};
const NOTE_SECONDS = 0.11;
const recordings = {};
let audio;

// Browsers allow sound only after a press.
for (const press of ["pointerup", "keydown"]) {
  addEventListener(press, () => {
    if (!prefers("sounds")) return;
    if (!audio) {
      audio = new AudioContext();
      for (const name of Object.keys(RECORDINGS)) load(name).catch(() => {}); // the game goes on without it
    }
    audio.resume();
  });
}

async function load(name) {
  recordings[name] = await audio.decodeAudioData(RECORDINGS[name].buffer);
}

export function play(name) {
  if (!prefers("sounds") || audio?.state !== "running") return;
  if (name in TUNES) TUNES[name].forEach(playNote);
  else if (name in recordings) playRecording(recordings[name]);
}

function playRecording(buffer) {
  // No two cards sound quite alike.
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: 0.92 + Math.random() * 0.16 });
  source.connect(new GainNode(audio, { gain: 0.35 })).connect(audio.destination);
  source.start();
}

function playNote(frequency, index) {
  const start = audio.currentTime + index * NOTE_SECONDS;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.07, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.32);
}
