/** Every sound, as layers of tones and filtered noise. Times are in seconds and pitches in hertz. */
import { nameOf, type GameEvent } from "../game/state";

export interface Layer {
  /** An oscillator's wave, or the filter that noise is put through. */
  voice: "sine" | "triangle" | "square" | "sawtooth" | "lowpass" | "bandpass" | "highpass";
  pitch: number;
  endPitch: number;
  length: number;
  loudness: number;
  delay?: number;
  attack?: number;
  /** How many times a second it shudders. */
  rattle?: number;
}

export type Sound = Layer[];

function layer(
  voice: Layer["voice"],
  pitch: number,
  endPitch: number,
  length: number,
  loudness: number,
  more = {},
): Sound {
  return [{ voice, pitch, endPitch, length, loudness, ...more }];
}

function after(delay: number, sound: Sound): Sound {
  return sound.map((each) => ({ ...each, delay: (each.delay ?? 0) + delay }));
}

function together(...sounds: Sound[]): Sound {
  return sounds.flat();
}

function click(pitch: number, loudness = 0.5): Sound {
  return together(
    layer("bandpass", pitch, pitch, 0.04, loudness * 1.6),
    layer("triangle", pitch / 2, pitch / 3, 0.03, loudness / 2),
  );
}

function thud(pitch: number, loudness = 0.7): Sound {
  return together(
    layer("sine", pitch, pitch / 2.5, 0.28, loudness),
    layer("lowpass", pitch * 7, pitch * 2, 0.16, loudness),
  );
}

/** Struck metal, whose overtones are out of tune. */
function bell(pitch: number, length = 0.9, loudness = 0.2): Sound {
  return [1, 2.76, 5.4].flatMap((ratio) =>
    layer("sine", pitch * ratio, pitch * ratio, length / ratio, loudness / ratio),
  );
}

function grind(pitch: number, endPitch: number, length: number, rattle: number): Sound {
  const shudder = { attack: length / 3, rattle };
  return together(
    layer("bandpass", pitch, endPitch, length, 1.6, shudder),
    layer("sawtooth", pitch / 6, endPitch / 6, length, 0.1, shudder),
  );
}

/** In semitones from the A above middle C. */
function tune(notes: number[], gap: number, length = 0.7, voice: Layer["voice"] = "triangle"): Sound {
  const pitchOf = (note: number) => 440 * 2 ** (note / 12);
  return notes.flatMap((note, index) => after(index * gap, layer(voice, pitchOf(note), pitchOf(note), length, 0.16)));
}

function repeated(count: number, gap: number, make: (index: number) => Sound): Sound {
  return Array.from({ length: count }, (_, index) => after(index * gap, make(index))).flat();
}

const swell = { attack: 0.25 };

/** By the name of an event, or by that and its kind. */
export const sounds: Record<string, Sound | ((event: GameEvent) => Sound) | undefined> = {
  "door.opened": together(grind(260, 430, 0.75, 23), after(0.55, thud(110, 0.3))),
  "door.closed": together(
    layer("bandpass", 700, 250, 0.16, 0.6, { attack: 0.1 }),
    after(0.15, together(thud(80, 0.9), bell(140, 0.5))),
  ),
  "door.swung_shut": together(layer("sawtooth", 310, 190, 0.25, 0.04, { rattle: 40 }), after(0.16, thud(100, 0.5))),
  "door.forced": together(thud(120), layer("highpass", 1800, 900, 0.3, 0.4, { rattle: 55 })),
  "door.stuck": repeated(2, 0.13, () => thud(135, 0.45)),
  "door.wedged": repeated(3, 0.16, (blow) => bell(820 + blow * 60, 0.25)),
  "door.unlocked": together(click(2600), after(0.1, click(1300))),
  "lock.resisted": repeated(4, 0.06, () => click(3300, 0.2)),
  "door.held": layer("sawtooth", 74, 68, 0.9, 0.35, { rattle: 17, ...swell }),
  "door.ticked": ({ seconds_left = 1 }) => together(click(2400), tune([20 - 2 * seconds_left], 0, 0.2, "sine")),
  "door.lamp_lit": ({ done = 1, total = 1 }) =>
    done < total
      ? bell(392 * 2 ** (Math.min(done, 9) / 6), 1.6, 0.3)
      : together(bell(784, 2, 0.25), tune([-2, 2, 5, 10], 0.09, 1.4)),
  "lever.thrown": together(
    repeated(4, 0.05, (notch) => click(1100 + notch * 120, 0.35)),
    after(0.22, thud(150)),
  ),
  "lever.reset": together(click(1700), layer("triangle", 190, 330, 0.55, 0.3, { rattle: 28 })),
  "trap.sprung spikes": together(layer("highpass", 2500, 7000, 0.2, 0.5), bell(1900, 0.5), thud(170, 0.4)),
  "trap.sprung bolt gun": together(click(3000, 0.8), layer("sine", 500, 2200, 0.3, 0.12, swell)),
  "trap.sprung gas trap": together(click(900), layer("bandpass", 1800, 4200, 3, 0.6, swell)),
  "trap.fired": together(layer("sawtooth", 1900, 90, 0.24, 0.3), layer("highpass", 3000, 800, 0.35, 0.5), thud(95)),
  "trap.armed": together(
    repeated(6, 0.07, () => click(1900, 0.22)),
    after(0.45, click(800)),
  ),
  "light.lit": together(layer("sine", 440, 1320, 0.8, 0.15, swell), after(0.3, tune([19, 24, 28], 0.07, 1, "sine"))),
  "light.expired": layer("sine", 880, 220, 1, 0.15, swell),
  "item.acquired": together(tune([15, 22], 0.08, 0.5), bell(2600, 0.3, 0.08)),
  "item.used": layer("bandpass", 500, 3000, 0.35, 0.5, swell),
  "effect.began": tune([0, 7, 14], 0.12, 0.8, "sine"),
  "effect.ended": tune([14, 7, 0], 0.12, 0.4, "sine"),
  "ally.summoned": tune([5, 9, 12, 17], 0.06),
  "rock.dug": together(thud(60), layer("lowpass", 1400, 120, 1.2, 0.8, { rattle: 31 })),
  "rubble.cleared": repeated(5, 0.33, (spade) =>
    together(layer("bandpass", 1500, 600, 0.2, 0.6), thud(130 + spade * 9, 0.3)),
  ),
  "word.read": tune([-5, 2], 0.2, 1.3, "sine"),
  "word.spoken": together(layer("sawtooth", 110, 104, 0.7, 0.06, swell), layer("sine", 660, 440, 0.7, 0.12, swell)),
  "fountain.drunk": repeated(5, 0.13, (gulp) => layer("sine", 300 + gulp * 70, 750 + gulp * 90, 0.1, 0.25)),
  "lift.woken": together(layer("triangle", 55, 165, 1, 0.3, swell), after(0.6, bell(1046))),
  "lift.ridden": together(grind(380, 150, 0.6, 12), after(0.4, bell(880))),
  "stairs.taken": repeated(5, 0.14, (tread) => thud(200 - tread * 16, 0.28)),
  "search.found": tune([10, 9, 6, 15], 0.1),
  "search.nothing": repeated(3, 0.22, () => click(520)),
  "block.pushed": ({ on_plate }) => together(grind(170, 140, 0.55, 37), on_plate ? after(0.35, bell(587)) : []),
  "crate.pushed": together(grind(310, 250, 0.5, 19), after(0.45, thud(160, 0.3))),
  "thing.used": together(click(1200), after(0.06, bell(1175, 0.7, 0.16))),
  "state.changed": ({ value }) =>
    typeof value === "number"
      ? tune([value > 0 ? 12 + Math.min(value, 12) : -7], 0, 0.18, "sine")
      : after(0.15, together(grind(110, value === false ? 70 : 170, 0.9, 11), after(0.75, thud(65, 0.5)))),
  "trigger.fired": together(layer("sawtooth", 880, 830, 0.3, 0.1, { rattle: 60 }), click(2900)),
  "party.teleported": together(
    layer("sine", 220, 2600, 0.6, 0.2, { rattle: 24, ...swell }),
    after(0.4, bell(1568, 0.8, 0.12)),
  ),
  "party.respawned": together(layer("sine", 1800, 180, 0.6, 0.18, { rattle: 18 }), after(0.4, tune([-5, 0, 7], 0.1))),
  "party.shot": together(
    layer("triangle", 330, 240, 0.2, 0.35, { rattle: 70 }),
    layer("bandpass", 3800, 1200, 0.3, 0.6),
  ),
  "party.leapt": together(layer("bandpass", 400, 1500, 0.45, 0.6, swell), after(0.55, thud(125, 0.45))),
  "party.slid": layer("highpass", 5200, 2600, 0.9, 0.22, { attack: 0.1 }),
  "switch.pressed": ({ done = 0 }) => together(click(1500), tune([done > 0 ? Math.min(done, 12) * 2 : -14], 0)),
  "puzzle.read": tune([-9, -2], 0.2, 1.1, "sine"),
  "puzzle.reset": together(grind(140, 240, 0.5, 19), tune([3, -2], 0.14, 0.3)),
  "puzzle.solved": tune([3, 7, 10, 15, 19], 0.1, 1.2),
  "monster.noticed": layer("sawtooth", 95, 150, 0.55, 0.45, { rattle: 33, attack: 0.1 }),
  "monster.angered": layer("sawtooth", 170, 85, 0.6, 0.45, { rattle: 45, attack: 0.1 }),
  "monster.struck": layer("bandpass", 1900, 400, 0.2, 0.7, { attack: 0.06 }),
  "monster.damaged": together(layer("highpass", 1200, 4000, 0.12, 0.4), bell(1250, 0.3, 0.12), thud(190, 0.5)),
  "monster.defeated": together(layer("sawtooth", 220, 45, 0.7, 0.14, { rattle: 21 }), after(0.4, thud(75))),
  "monster.slept": tune([7, 4, 0], 0.22, 0.6, "sine"),
  "monster.paid": repeated(5, 0.07, (coin) => bell(2900 + (coin % 3) * 340, 0.25, 0.1)),
  "theft.succeeded": tune([12, 13], 0.07, 0.12),
  "god.angered": together(bell(82, 3, 0.5), layer("lowpass", 300, 60, 2, 0.8, swell)),
  "god.pleased": tune([12, 19], 0, 1.8, "sine"),
  "party.damaged": together(thud(105, 0.8), layer("square", 150, 80, 0.14, 0.07)),
  "party.damaged poison": repeated(2, 0.17, () => layer("bandpass", 620, 330, 0.14, 1.6)),
  "party.damaged suffocation": layer("bandpass", 420, 1100, 0.45, 1, swell),
  "party.damaged cold": repeated(5, 0.04, (crack) => bell(3400 - crack * 270, 0.2, 0.1)),
  "party.damaged fire": together(layer("highpass", 3200, 1600, 0.6, 0.35, { rattle: 47 }), thud(90, 0.4)),
  "party.damaged acid": layer("highpass", 6500, 4200, 0.7, 0.3, { rattle: 70 }),
  "party.member_died": bell(165, 2.2, 0.35),
  "party.fell": tune([-12, -13, -17, -24], 0.4, 1.4),
  "party.healed": tune([7, 12], 0.1, 0.6, "sine"),
  "party.rested": tune([-9, -2, 3, 7], 0.16, 1.6, "sine"),
  "party.revived": tune([-12, -5, 0, 4, 7], 0.14, 1.5, "sine"),
  "game.won": together(tune([-2, 3, 7, 10], 0.15, 0.5), after(0.65, tune([-9, 3, 10, 15, 19], 0.02, 2.6))),
  hint: tune([17, 24], 0.09, 0.6, "sine"),
  refusal: together(click(420), after(0.08, click(340))),
};

/** What is heard for as long as it is near. */
export const drones = {
  dungeon: { voice: "lowpass", pitch: 110, loudness: 0.16, rattle: 0.13 },
  gas: { voice: "highpass", pitch: 5200, loudness: 0.05, rattle: 0.7 },
  smoke: { voice: "lowpass", pitch: 420, loudness: 0.3, rattle: 1.3 },
  frost: { voice: "bandpass", pitch: 1300, loudness: 0.2, rattle: 0.35 },
  magma: { voice: "lowpass", pitch: 170, loudness: 0.7, rattle: 5 },
  acid: { voice: "bandpass", pitch: 3600, loudness: 0.08, rattle: 13 },
  water: { voice: "bandpass", pitch: 700, loudness: 0.08, rattle: 0.9 },
} satisfies Record<string, Omit<Layer, "endPitch" | "length">>;

export type Drone = keyof typeof drones;

/** A pressure plate has no event of its own. */
export const plateClick = together(click(700, 0.7), thud(140, 0.3));

export function footstep(count: number, isWet: boolean): Sound {
  const pitch = count % 2 ? 520 : 640;
  return isWet
    ? layer("bandpass", pitch * 1.5, pitch * 3, 0.25, 0.2, { attack: 0.05 })
    : layer("lowpass", pitch, 180, 0.09, 0.4);
}

export function soundOf(event: GameEvent): Sound {
  const name = nameOf(event);
  const sound = sounds[`${name} ${event.kind ?? event.damage_type ?? ""}`] ?? sounds[name] ?? [];
  return typeof sound === "function" ? sound(event) : sound;
}
