import {
  CanvasTexture,
  Color,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  Vector3,
  Vector4,
  type Texture,
} from "three";
import type { Badge } from "../../core/scene";
import { Model } from "./model";
import { clouds, liveLights, signFragment, signVertex, surfaceFragment, surfaceVertex } from "./shaders";
import { patterns, textureOf, type Pattern } from "./textures";
import type { Theme } from "./themes";

function several<Each>(count: number, make: () => Each) {
  return { value: Array.from({ length: count }, make) };
}

export type Surface = "wall" | "paving" | "crag" | "earth" | "ice" | "liquid" | "fitting" | "furniture";

/** Everything that one theme is drawn with. */
export class Materials {
  /** What all of them are told each frame. */
  readonly shared = {
    time: { value: 0 },
    flicker: { value: 1 },
    haze: { value: new Color() },
    ambient: { value: new Color() },
    lampLight: { value: null as Texture | null },
    lampPlaces: { value: null as Texture | null },
    mapCorner: { value: new Vector2() },
    perMetre: { value: new Vector2() },
    perPixel: { value: new Vector2() },
    lightPlace: several(liveLights, () => new Vector4()),
    lightColour: several(liveLights, () => new Vector3()),
    cloudLow: several(clouds, () => new Vector3()),
    cloudHigh: several(clouds, () => new Vector3()),
    cloudPaint: several(clouds, () => new Vector4()),
  };
  readonly #made = new Map<string, ShaderMaterial>();

  constructor(readonly theme: Theme) {
    this.shared.ambient.value.set(theme.ambient).multiplyScalar(1.6);
    this.shared.haze.value.set(theme.ambient).multiplyScalar(0.006);
  }

  /** With a `flash`, which lights the whole mesh up, the material is the caller's own. */
  surface(name: Surface, flash?: Vector3): ShaderMaterial {
    const { wall, paving, overgrown, gloss, growth } = this.theme;
    const stone = { repeat: 1 / 3, relief: 1.7, overgrown, gloss };
    const plain = { repeat: 0.7, relief: 0.7, overgrown: 0, gloss: 0.05 };
    const recipes: Record<Surface, [Pattern, typeof stone, string?]> = {
      wall: [wall, stone],
      paving: [paving, { ...stone, overgrown: overgrown * 0.85 }],
      crag: [patterns.crag, stone],
      earth: [patterns.earth, stone],
      liquid: [patterns.ripples, { ...plain, repeat: 0.22, relief: 0.9, gloss: 2.5 }, "LIQUID"],
      ice: [patterns.rime, { ...stone, overgrown: 0 }],
      fitting: [patterns.grain, plain],
      furniture: [patterns.grain, plain, "FADES"],
    };
    const [pattern, figures, variant] = recipes[name];
    const make = () => {
      const own = {
        ...figures,
        surface: textureOf(pattern),
        growth: new Vector4(...growth),
        flash: flash ?? new Vector3(),
      };
      return new ShaderMaterial({
        uniforms: {
          ...this.shared,
          ...Object.fromEntries(Object.entries(own).map(([key, value]) => [key, { value }])),
        },
        defines: variant ? { [variant]: true } : {},
        vertexShader: surfaceVertex,
        fragmentShader: surfaceFragment,
      });
    };
    return this.#once(flash ? `flashing ${this.#made.size}` : name, make);
  }

  mesh(build: (model: Model) => unknown, surface: Surface | ShaderMaterial = "furniture"): Mesh {
    const model = new Model();
    build(model);
    return new Mesh(model.geometry(), typeof surface === "string" ? this.surface(surface) : surface);
  }

  /** The label that a lock shares with what opens it, so that its colour is not all that tells it apart. */
  badge({ label, colour }: Badge, size: number): Mesh {
    return this.#sign(`badge ${label} ${colour}`, size, (context) => {
      context.arc(64, 64, 56, 0, 2 * Math.PI);
      context.fillStyle = colour;
      context.strokeStyle = "#f3e3b8";
      context.lineWidth = 8;
      context.fill();
      context.stroke();
      context.fillStyle = "#ffffff";
      context.font = `750 ${label.length > 1 ? 56 : 76}px Inter, sans-serif`;
      context.fillText(label, 64, 68, 88);
    });
  }

  /** A soft stain. */
  stain(colour: string, size: number): Mesh {
    return this.#sign(`stain ${colour}`, size, (context) => {
      for (let blot = 0; blot < 26; blot++) {
        const [angle, reach] = [blot * 2.4, blot * 1.7];
        const [x, y] = [64 + Math.cos(angle) * reach, 64 + Math.sin(angle) * reach];
        const fading = context.createRadialGradient(x, y, 0, x, y, 44 - blot * 1.1);
        fading.addColorStop(0, colour);
        fading.addColorStop(1, `${colour.slice(0, 7)}00`);
        context.fillStyle = fading;
        context.fillRect(0, 0, 128, 128);
      }
    });
  }

  dispose(): void {
    for (const material of this.#made.values()) {
      (material.uniforms.picture?.value as Texture | undefined)?.dispose();
      material.dispose();
    }
  }

  #sign(key: string, size: number, draw: (context: CanvasRenderingContext2D) => void): Mesh {
    const material = this.#once(key, () => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
      const context = canvas.getContext("2d");
      if (context) draw(Object.assign(context, { textAlign: "center", textBaseline: "middle" }));
      return new ShaderMaterial({
        uniforms: { ...this.shared, picture: { value: new CanvasTexture(canvas) } },
        vertexShader: signVertex,
        fragmentShader: signFragment,
        transparent: true,
        depthWrite: false,
      });
    });
    return new Mesh(new PlaneGeometry(size, size), material);
  }

  #once(key: string, make: () => ShaderMaterial): ShaderMaterial {
    const material = this.#made.get(key) ?? make();
    this.#made.set(key, material);
    return material;
  }
}
