/** What bodies are made of. Each faces +z and stands on the origin. */
import { paint, type Model, type Paint, type Triple } from "../model";

export interface Limb {
  pivot: Triple;
  build: (model: Model) => void;
  axis: "x" | "y" | "z";
  /** In radians; the sign sets it against its fellow. */
  swing: number;
  /** It beats all the time, this fast. Others swing as the monster walks. */
  beat?: number;
  /** It is raised for a blow. */
  strikes?: boolean;
}

export interface Body {
  height: number;
  trunk: (model: Model) => void;
  limbs: Limb[];
}

export type Shape = (skin: Paint, eyes: Paint) => Body;

const tooth = paint("#efe6cf", 0.15);

export function pair(make: (side: number) => Limb): Limb[] {
  return [make(-1), make(1)];
}

export function eyesAt(model: Model, eyes: Paint, [x, y, z]: Triple, size: number) {
  model.both((side) => model.gem(eyes, [size * 1.5, size, size], [side * x, y, z], [0, side * 0.4, side * 0.35]));
}

export function fangs(model: Model, [x, y, z]: Triple, length: number) {
  model.both((side) =>
    model.rod(tooth, [side * x, y, z], [side * x * 1.1, y + length, z + 0.02], Math.abs(length) * 0.25, 0, 4),
  );
}
