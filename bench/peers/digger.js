// Prints the CPU seconds that rot.js takes to carve one 48 x 48 floor, once the JIT compiler has warmed up.
import ROT from "rot-js";

const floors = 1000;

function carve() {
  const before = process.cpuUsage();
  for (let seed = 1; seed <= floors; ++seed) {
    ROT.RNG.setSeed(seed);
    new ROT.Map.Digger(48, 48).create();
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6 / floors;
}

carve();
console.log(Math.min(carve(), carve(), carve()));
