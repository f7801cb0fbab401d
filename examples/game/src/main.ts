import Phaser from "phaser";

import { Vault } from "./vault";

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: "game",
  width: 800,
  height: 480,
  audio: { noAudio: true },
  physics: { default: "arcade" },
  scene: Vault,
});
