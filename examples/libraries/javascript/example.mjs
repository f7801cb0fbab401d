import { load } from "lintel";

const lintel = await load();
const dungeon = lintel.generate({ seed: "Rusty" });

const report = dungeon.check();
if (report.verdict !== "proven") throw new Error(report.text);
console.log(report.text + dungeon.export("text").text);

const game = dungeon.play();
console.log(game.send({ command_type: "advance_time", n: 2, unit: "second" }));
