import {
  BoxGeometry,
  BufferGeometry,
  Color,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  IcosahedronGeometry,
  LatheGeometry,
  Matrix4,
  OctahedronGeometry,
  Quaternion,
  TorusGeometry,
  Triangle,
  Vector2,
  Vector3,
} from "three";

export type Triple = readonly [x: number, y: number, z: number];

/** Linear red, green and blue, and then a finish: above 0 it glows, and below 0 it shines. */
export type Paint = readonly [red: number, green: number, blue: number, finish: number];

export function paint(colour: string, finish = 0): Paint {
  const { r, g, b } = new Color(colour);
  return [r, g, b, finish];
}

export function shaded([red, green, blue, finish]: Paint, factor: number): Paint {
  return [red * factor, green * factor, blue * factor, finish];
}

export function glowing([red, green, blue]: Paint, finish: number): Paint {
  return [red, green, blue, finish];
}

export const paints = {
  black: paint("#000000"),
  soot: paint("#17130f"),
  iron: paint("#585a60", -1),
  steel: paint("#a9b0b8", -1),
  brass: paint("#b08a42", -1.6),
  wood: paint("#7d5a3a"),
  bone: paint("#cfc5a8"),
  amber: paint("#ff7a04", 1.1),
  green: paint("#18e050", 1.1),
  magic: paint("#6fc8ff", 1.8),
};

const shapes = {
  box: new BoxGeometry().toNonIndexed(),
  ball: new IcosahedronGeometry(0.5, 1),
  lump: new IcosahedronGeometry(0.5, 0),
  gem: new OctahedronGeometry(0.5),
};

const up = new Vector3(0, 1, 0);
const noTurn: Triple = [0, 0, 0];

function matrixOf(at: Triple, turn: Triple, size: Triple | number): Matrix4 {
  const scale = typeof size === "number" ? new Vector3(size, size, size) : new Vector3(...size);
  return new Matrix4().compose(new Vector3(...at), new Quaternion().setFromEuler(new Euler(...turn)), scale);
}

/** Many plain shapes, gathered into one flat-shaded mesh that takes one call to draw. In metres; +z is the front. */
export class Model {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #paints: number[] = [];
  #frame = new Matrix4();

  get isEmpty(): boolean {
    return this.#positions.length === 0;
  }

  /** Builds somewhere else, turned about the vertical. */
  within(at: Triple, turn: number, build: (model: this) => void, size: Triple | number = 1): this {
    const outer = this.#frame;
    this.#frame = outer.clone().multiply(matrixOf(at, [0, turn, 0], size));
    build(this);
    this.#frame = outer;
    return this;
  }

  /** Builds once for the left, with -1, and once for the right. */
  both(build: (side: number) => void): this {
    build(-1);
    build(1);
    return this;
  }

  /** Builds `count` times round the vertical. */
  around(count: number, build: (index: number) => void): this {
    for (let index = 0; index < count; index++)
      this.within([0, 0, 0], (index / count) * 2 * Math.PI, () => build(index));
    return this;
  }

  /** A convex face, anticlockwise as it is seen, with one paint or one for each corner. */
  face(corners: Triple[], colour: Paint | ((corner: Triple, index: number) => Paint)): this {
    const points = corners.map((corner) => new Vector3(...corner).applyMatrix4(this.#frame));
    const colours = corners.map((corner, index) => (typeof colour === "function" ? colour(corner, index) : colour));
    for (let last = 2; last < corners.length; last++) {
      const pick = <Each>(list: Each[]) => [list[0], list[last - 1], list[last]] as [Each, Each, Each];
      this.#triangle(pick(points), pick(colours));
    }
    return this;
  }

  /** A face that is seen from both sides. */
  sheet(corners: Triple[], colour: Paint): this {
    return this.face(corners, colour).face(corners.toReversed(), colour);
  }

  box(colour: Paint, size: Triple, at: Triple, turn = noTurn): this {
    return this.#add(shapes.box, colour, matrixOf(at, turn, size));
  }

  ball(colour: Paint, size: Triple | number, at: Triple, turn = noTurn): this {
    return this.#add(shapes.ball, colour, matrixOf(at, turn, size));
  }

  lump(colour: Paint, size: Triple | number, at: Triple, turn = noTurn): this {
    return this.#add(shapes.lump, colour, matrixOf(at, turn, size));
  }

  gem(colour: Paint, size: Triple | number, at: Triple, turn = noTurn): this {
    return this.#add(shapes.gem, colour, matrixOf(at, turn, size));
  }

  /** With an `endRadius` of 0 it is a spike. */
  rod(colour: Paint, from: Triple, to: Triple, radius: number, endRadius = radius, facets = 6): this {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const turn = new Quaternion().setFromUnitVectors(up, end.clone().sub(start).normalize());
    const shape = new CylinderGeometry(endRadius, radius, start.distanceTo(end), facets);
    return this.#add(shape, colour, new Matrix4().compose(start.lerp(end, 0.5), turn, new Vector3(1, 1, 1)));
  }

  /** Rods from point to point, which taper from one radius to the other. */
  limb(colour: Paint, points: Triple[], radius: number, endRadius = radius): this {
    const radiusAt = (index: number) => radius + ((endRadius - radius) * index) / (points.length - 1);
    points.forEach((to, index) => {
      const from = points[index - 1];
      if (from) this.rod(colour, from, to, radiusAt(index - 1), radiusAt(index));
      if (from && index < points.length - 1) this.lump(colour, radiusAt(index) * 2.1, to);
    });
    return this;
  }

  /** The profile is a radius and a height, and so on, from the bottom up the outside. */
  lathe(colour: Paint, profile: number[], facets = 12, at: Triple = [0, 0, 0]): this {
    const points = profile.flatMap((radius, index) => (index % 2 ? [] : new Vector2(radius, profile[index + 1])));
    return this.#add(new LatheGeometry(points, facets, Math.PI / facets), colour, matrixOf(at, noTurn, 1));
  }

  /** It faces the front, unless it is turned. */
  ring(colour: Paint, radius: number, thickness: number, at: Triple, turn = noTurn): this {
    return this.#add(new TorusGeometry(radius, thickness, 4, radius > 0.4 ? 24 : 12), colour, matrixOf(at, turn, 1));
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#positions, 3))
      .setAttribute("normal", new Float32BufferAttribute(this.#normals, 3))
      .setAttribute("paint", new Float32BufferAttribute(this.#paints, 4));
  }

  #add(shape: BufferGeometry, colour: Paint, matrix: Matrix4): this {
    const [positions, placed] = [shape.getAttribute("position"), matrix.premultiply(this.#frame)];
    const point = (index: number) =>
      new Vector3().fromBufferAttribute(positions, shape.index?.getX(index) ?? index).applyMatrix4(placed);
    for (let index = 0; index < (shape.index ?? positions).count; index += 3) {
      this.#triangle([point(index), point(index + 1), point(index + 2)], [colour, colour, colour]);
    }
    return this;
  }

  #triangle(points: [Vector3, Vector3, Vector3], colours: [Paint, Paint, Paint]) {
    const normal = Triangle.getNormal(...points, new Vector3());
    if (normal.lengthSq() === 0) return;
    for (const { x, y, z } of points) {
      this.#positions.push(x, y, z);
      this.#normals.push(normal.x, normal.y, normal.z);
    }
    for (const colour of colours) this.#paints.push(...colour);
  }
}

/** For a ring that lies on the ground. */
export const flat: Triple = [Math.PI / 2, 0, 0];
