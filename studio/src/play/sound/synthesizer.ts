import { drones, type Drone, type Layer, type Sound } from "./sounds";

const silence = 0.0005;

/** Makes the sounds of sounds.ts, in a stone room. */
export class Synthesizer {
  readonly #noise: AudioBuffer;
  readonly #room: AudioNode;
  readonly #drones = new Map<Drone, GainNode>();

  constructor(readonly context: BaseAudioContext) {
    this.#noise = this.#hiss(2, 1, () => 1);
    const limiter = new DynamicsCompressorNode(context, { threshold: -12, ratio: 12 });
    const echo = new ConvolverNode(context, { buffer: this.#hiss(1.3, 2, (share) => (1 - share) ** 4) });
    this.#room = new GainNode(context, { gain: 0.6 });
    this.#room.connect(limiter).connect(context.destination);
    this.#room
      .connect(echo)
      .connect(new GainNode(context, { gain: 0.45 }))
      .connect(limiter);
  }

  /** `pan` runs from -1 on the left to 1 on the right. */
  play(sound: Sound, loudness = 1, pan = 0): void {
    const { context } = this;
    for (const layer of sound) {
      const start = context.currentTime + (layer.delay ?? 0);
      const end = start + layer.length * 1.5;
      const { source, pitch, output, sources } = this.#voice(layer);
      const envelope = new GainNode(context, { gain: 0 });
      pitch.setValueAtTime(layer.pitch, start).exponentialRampToValueAtTime(layer.endPitch, start + layer.length);
      envelope.gain.setValueAtTime(0, start);
      envelope.gain.linearRampToValueAtTime(layer.loudness * loudness, start + (layer.attack ?? 0.004));
      envelope.gain.exponentialRampToValueAtTime(silence, end);
      const panner = output.connect(envelope).connect(new StereoPannerNode(context, { pan }));
      panner.connect(this.#room);
      source.onended = () => panner.disconnect();
      for (const each of sources) {
        each.start(start);
        each.stop(end);
      }
    }
  }

  /** `nearness` runs from 0 to 1. */
  drone(name: Drone, nearness: number): void {
    let level = this.#drones.get(name);
    if (!level && nearness > 0) {
      const { output, sources } = this.#voice(drones[name]);
      level = new GainNode(this.context, { gain: 0 });
      output.connect(level).connect(this.#room);
      for (const each of sources) each.start();
      this.#drones.set(name, level);
    }
    level?.gain.setTargetAtTime(drones[name].loudness * nearness, this.context.currentTime, 0.3);
  }

  #voice({ voice, pitch, rattle }: Pick<Layer, "voice" | "pitch" | "rattle">) {
    const { context } = this;
    const isNoise = voice === "lowpass" || voice === "bandpass" || voice === "highpass";
    const tuned = isNoise
      ? new BiquadFilterNode(context, { type: voice, frequency: pitch, Q: 1.5 })
      : new OscillatorNode(context, { type: voice, frequency: pitch });
    const source =
      tuned instanceof OscillatorNode ? tuned : new AudioBufferSourceNode(context, { buffer: this.#noise, loop: true });
    const sources: AudioScheduledSourceNode[] = [source];
    const output = new GainNode(context, { gain: rattle ? 0.65 : 1 });
    if (isNoise) source.connect(tuned);
    tuned.connect(output);
    if (rattle) {
      const shudder = new OscillatorNode(context, { frequency: rattle });
      shudder.connect(new GainNode(context, { gain: 0.35 })).connect(output.gain);
      sources.push(shudder);
    }
    return { source, pitch: tuned.frequency, output, sources };
  }

  #hiss(seconds: number, channels: number, envelope: (share: number) => number): AudioBuffer {
    const { sampleRate } = this.context;
    const buffer = this.context.createBuffer(channels, seconds * sampleRate, sampleRate);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffer.getChannelData(channel);
      for (let index = 0; index < samples.length; index++)
        samples[index] = (Math.random() * 2 - 1) * envelope(index / samples.length);
    }
    return buffer;
  }
}
