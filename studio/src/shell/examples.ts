import bellTower from "../../../examples/bell_tower.toml?raw";
import iceCave from "../../../examples/ice_cave.toml?raw";
import lanternVault from "../../../examples/lantern_vault.toml?raw";
import metroidvania from "../../../examples/metroidvania.toml?raw";
import puzzles from "../../../examples/puzzles.toml?raw";
import sluice from "../../../examples/sluice.toml?raw";
import softlock from "../../../examples/softlock.toml?raw";
import waterTemple from "../../../examples/water_temple.toml?raw";

/** An example's opening comment is for those who read the file. */
const uncommented = (sheet: string) => sheet.replace(/^(#.*\n)+/, "");

export const firstExample = uncommented(lanternVault);

export const examples = [
  { name: "The Lantern Vault", about: "A little of everything", text: firstExample },
  { name: "The Pantry Door", about: "A softlock to mend", text: uncommented(softlock) },
  { name: "The Sluice", about: "A timed door", text: uncommented(sluice) },
  { name: "The Bell Tower", about: "Several floors", text: uncommented(bellTower) },
  { name: "Puzzles", about: "One of each kind", text: uncommented(puzzles) },
  { name: "The Three Tides", about: "Water that rises and falls", text: uncommented(waterTemple) },
  { name: "The Ice House", about: "Ice, crates and plates", text: uncommented(iceCave) },
  { name: "Cinder Station", about: "A graph of areas", text: uncommented(metroidvania) },
];

export const blankSheet = `[[floor]]
map = '''
###########
#...###...#
#.@.....!.#
#...###...#
###########
'''
`;
