/** The game: movement, collisions, fights and drawing are all its own. It knows no rule of any door or key. */
import Phaser from "phaser";

import { Logic, type Side, type View } from "./logic";
import { onButton, say, showPack } from "./page";
import { readSave, writeSave, type Save } from "./saves";

type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;

interface Foe {
  id: string;
  sprite: Sprite;
  hearts: number;
  speed: number;
  /** Only the warden matters to the level's logic. */
  isWarden: boolean;
}

const tile = 32;
const frames = { hero: 2, redCrystal: 11, blueCrystal: 12, ring: 14, swing: 15 };
const rockTile = 2;
const mostHearts = 6;
const walkingSpeed = 170;
const reach = { sight: 5 * tile, sword: 1.6 * tile, bite: 0.7 * tile };
/** In milliseconds. */
const pauses = { swing: 300, hurt: 1200, logic: 100 };

const centreOf = (square: number) => (square + 0.5) * tile;
const squareOf = (pixels: number) => Math.floor(pixels / tile);

export class Vault extends Phaser.Scene {
  #logic?: Logic;
  #view!: View;
  #hero!: Sprite;
  #ring!: Phaser.GameObjects.Image;
  #keys?: Phaser.Types.Input.Keyboard.CursorKeys;
  /** All that is drawn by an id of the map, but for the foes. */
  #things = new Map<string, Sprite>();
  #foes: Foe[] = [];
  #slain: string[] = [];
  #hearts = mostHearts;
  #target?: Phaser.Math.Vector2;
  #pushed?: Sprite;
  /** The time until each may happen again. */
  #waits = { ...pauses };

  get logic(): Logic {
    return (this.#logic ??= new Logic(this.cache.text.get("map") as string, say));
  }

  preload(): void {
    this.load.text("map", "vault.tmj");
    this.load.tilemapTiledJSON("map", "vault.tmj");
    this.load.spritesheet("tiles", "tiles.svg", { frameWidth: tile, frameHeight: tile });
  }

  create({ hearts = mostHearts, slain = [] }: Partial<Save>): void {
    [this.#hearts, this.#slain, this.#foes, this.#target] = [hearts, [...slain], [], undefined];
    this.#view = this.logic.view();
    this.#build();
    this.#show();
    this.#keys = this.input.keyboard?.createCursorKeys();
    this.input.on("pointerdown", ({ x, y }: Phaser.Input.Pointer) => {
      if (this.#hero.getBounds().contains(x, y)) this.#swing();
      else this.#target = new Phaser.Math.Vector2(centreOf(squareOf(x)), centreOf(squareOf(y)));
    });
    onButton("hint", this.#hint.bind(this));
    onButton("save", this.#save.bind(this));
    onButton("load", this.#resume.bind(this, "You are back where you saved."));
    onButton("restart", this.#begin.bind(this, "Find the moonstone."));
  }

  override update(_time: number, delta: number): void {
    if (this.#view.isWon) return;
    for (const name of ["swing", "hurt", "logic"] as const) this.#waits[name] -= delta;
    this.#walk(delta);
    if (this.#keys?.space.isDown) this.#swing();
    for (const foe of this.#foes) this.#hunt(foe);
    if (this.#waits.logic <= 0) {
      this.logic.pass(pauses.logic - this.#waits.logic);
      this.#waits.logic = pauses.logic;
      this.#show();
    }
  }

  #build(): void {
    const map = this.make.tilemap({ key: "map" });
    const ground = map.createLayer("ground", map.addTilesetImage("tiles") ?? "").setCollision(rockTile);
    const doors = this.physics.add.group({ immovable: true });
    this.#things.clear();
    for (const { type, gid = 1, x = 0, y = 0, properties } of map.getObjectLayer("things")?.objects ?? []) {
      const id = (properties as { name: string; value: string }[]).find(({ name }) => name === "id")?.value ?? "";
      const isFoe = type === "monster" || type === "marker";
      if (type === "start" || (isFoe && (this.#slain.includes(id) || this.#view.gone.has(id)))) continue;
      const sprite = this.physics.add.sprite(x + tile / 2, y - tile / 2, "tiles", gid - 1).setName(type);
      this.#things.set(id, sprite);
      if (type === "door") doors.add(sprite);
      if (!isFoe) continue;
      const isWarden = type === "monster";
      this.#foes.push({ id, sprite, isWarden, hearts: isWarden ? 4 : 1, speed: isWarden ? 45 : 70 });
      this.physics.add.collider(sprite.setDepth(1), [ground, doors] as Phaser.Types.Physics.Arcade.ArcadeColliderType);
    }
    this.#hero = this.physics.add.sprite(centreOf(this.#view.x), centreOf(this.#view.y), "tiles", frames.hero);
    this.#hero.setDepth(2).body.setSize(16, 16);
    this.physics.add.collider(this.#hero, ground);
    this.physics.add.collider(this.#hero, doors, (_hero, door) => {
      this.#push(door as Sprite);
    });
    this.#ring = this.add.image(0, 0, "tiles", frames.ring).setDepth(3).setScale(1.5).setVisible(false);
    this.tweens.add({ targets: this.#ring, angle: 360, duration: 4000, repeat: -1 });
  }

  /** Brings the picture and the collisions into line with the logic. */
  #show(): void {
    const view = (this.#view = this.logic.view());
    for (const [id, sprite] of this.#things) {
      const isGone = view.gone.has(id);
      if (sprite.name === "control") sprite.setFrame(view.isBlue ? frames.blueCrystal : frames.redCrystal);
      else if (sprite.name === "door") sprite.setAlpha(isGone ? 0.15 : 1).body.setEnable(!isGone);
      else if (isGone) sprite.setVisible(false);
    }
    showPack(this.#hearts, view.pack, `${view.x},${view.y}`);
    if (view.isWon) {
      this.physics.pause();
      say("The moonstone is yours!");
    }
  }

  #walk(delta: number): void {
    const hero = this.#hero;
    const along = (less?: Phaser.Input.Keyboard.Key, more?: Phaser.Input.Keyboard.Key) =>
      Number(more?.isDown ?? false) - Number(less?.isDown ?? false);
    const way = new Phaser.Math.Vector2(
      along(this.#keys?.left, this.#keys?.right),
      along(this.#keys?.up, this.#keys?.down),
    );
    if (way.length() > 0) this.#target = undefined;
    // Toward a click, slowing down so as not to overshoot it.
    const velocity =
      this.#target
        ?.clone()
        .subtract(hero)
        .scale(500 / Math.max(delta, 30)) ?? way.scale(walkingSpeed);
    hero.body.velocity.copy(velocity.limit(walkingSpeed));

    const [x, y] = [squareOf(hero.x), squareOf(hero.y)];
    if (x === this.#view.x && y === this.#view.y) return;
    if (!this.logic.enter(x, y)) hero.body.reset(centreOf(this.#view.x), centreOf(this.#view.y));
    this.#pushed = undefined;
    this.#show();
  }

  #push(door: Sprite): void {
    const sides: Record<string, Side> = { "0,-1": "north", "1,0": "east", "0,1": "south", "-1,0": "west" };
    const side = sides[`${squareOf(door.x) - this.#view.x},${squareOf(door.y) - this.#view.y}`];
    if (!side || door === this.#pushed) return;
    this.#pushed = door;
    this.logic.push(side);
  }

  #swing(): void {
    if (this.#waits.swing > 0) return;
    this.#waits.swing = pauses.swing;
    const arc = this.add.image(this.#hero.x, this.#hero.y, "tiles", frames.swing).setDepth(3);
    this.tweens.add({
      targets: arc.setScale(2.6),
      angle: 300,
      alpha: 0,
      duration: 220,
      onComplete: arc.destroy.bind(arc, false),
    });
    for (const foe of this.#foes.filter(({ sprite }) => this.#distanceTo(sprite) < reach.sword)) {
      this.tweens.add({ targets: foe.sprite, alpha: { from: 0.2, to: 1 }, duration: 200 });
      if (--foe.hearts > 0) continue;
      foe.sprite.disableBody(true, true);
      this.#foes = this.#foes.filter((each) => each !== foe);
      this.#pushed = undefined; // what it carried may open the door that is at hand
      if (foe.isWarden) this.logic.beat(foe.id);
      else this.#slain.push(foe.id);
    }
  }

  #hunt({ sprite, speed }: Foe): void {
    const distance = this.#distanceTo(sprite);
    this.physics.moveToObject(sprite, this.#hero, distance < reach.sight && distance > reach.bite / 2 ? speed : 0);
    if (distance > reach.bite || this.#waits.hurt > 0) return;
    this.#waits.hurt = pauses.hurt;
    this.cameras.main.shake(120, 0.006);
    if (--this.#hearts === 0) this.#resume("You fall, and wake where you saved.");
  }

  #distanceTo(sprite: Sprite): number {
    return Phaser.Math.Distance.BetweenPoints(sprite, this.#hero);
  }

  #hint(): void {
    const { text, id = "" } = this.logic.hint();
    const sprite = this.#things.get(id);
    this.#ring.setVisible(!!sprite).setPosition(sprite?.x, sprite?.y);
    this.time.removeAllEvents().delayedCall(4000, () => this.#ring.setVisible(false));
    say(text);
  }

  #save(): void {
    const [old, progress] = [readSave(), this.logic.progress()];
    const isWorse = old && this.logic.canBeWon(old.progress) && !this.logic.canBeWon(progress);
    if (isWorse && !confirm("This game can no longer be won, but your save can. Replace it all the same?")) {
      say("Your save is kept.");
      return;
    }
    writeSave({ hearts: this.#hearts, slain: this.#slain, progress });
    say("Saved.");
  }

  #resume(message: string): void {
    const save = readSave();
    this.#begin(save ? message : "There is no save, so you start anew.", save);
  }

  #begin(message: string, save?: Save): void {
    try {
      this.logic.restart(save?.progress);
    } catch (fault) {
      say(`That save does not fit this level. ${(fault as Error).message}`);
      return;
    }
    this.scene.pause().restart(save ?? {});
    say(message);
  }
}
