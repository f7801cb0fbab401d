import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { browse, hall, heading, openFiles, paste, pressOption, sheetField } from "./librarian";
import { chooseTab, downloadFrom, linkTo, lintel, openStudio, sheetOf, test, uploadTo } from "./studio";

const markup = "</script><img src=x onerror=alert(1)> & <b>é</b>";
const sheet = `name = "${markup}"\n${sheetOf(["#######", "#@.a..#", "#...A!#", "#######"])}[[floor.room]]\nat = [1, 1]\nname = "${markup}"\n`;

test("the page is under 5 MB @desktop", () => {
  expect(statSync("dist/index.html").size).toBeLessThan(5_000_000);
});

test("a link carries a dungeon, whose names stay text @phone", async ({ page, designer }) => {
  await openStudio(page, sheet);
  await designer.press("Share");
  const link = page.getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/#sheet=/);
  const address = await link.inputValue();
  await designer.press("Close");
  await designer.press("New or open");
  await page.getByRole("button", { name: /^New dungeon/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Untitled dungeon");

  await page.goto(address);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await designer.tap([2, 2]);
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue(markup);
  await expect(page.locator("#app img")).toHaveCount(0);
});

test("a bad link or file gives a message, and the work stays @phone", async ({ page, designer }) => {
  await openStudio(page, sheet);
  await page.goto(linkTo(sheet).slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("damaged or cut short");
  await designer.press("Dismiss");
  await designer.press("New or open");
  await uploadTo(page, "Open a file", { "map.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1") });
  await expect(page.getByRole("alert")).toContainText(/picture/i);
  await uploadTo(page, "Open a file", { "map.tmx": '<?xml version="1.0"?><map><layer></map>' });
  await expect(page.getByRole("alert")).toContainText("not valid XML");
  await designer.press("Close");
  expect(await designer.sheet()).toBe(sheet);
});

test("it opens each format as the program does @desktop", async ({ page, designer }) => {
  const cells = gzipSync(new Uint32Array([2, 2, 1, 2, 2])).toString("base64");
  const object = (type: string, x: number) =>
    `<object id="${x}" type="${type}" x="${x}.5" y="0" width="16" height="16"/>`;
  const project = {
    "cave.tmx": `<?xml version="1.0"?><map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" source="../tiles/cave.tsx"/>
      <layer name="Grotte à é" width="5" height="1"><data encoding="base64" compression="gzip">${cells}</data></layer>
      <objectgroup name="Things">${object("Hero", 1)}${object("goal", 64)}</objectgroup></map>`,
    "cave.tsx":
      '<?xml version="1.0"?><tileset name="cave"><tile id="0" type="spikes"/><tile id="1" type="floor"/></tileset>',
    "names.toml": '[entities]\nHero = "start"',
  };
  const open = async (files: Record<string, string>) => {
    await designer.press("New or open");
    await uploadTo(page, "Open a file", files);
    await expect(page.getByRole("dialog")).toBeHidden();
    return designer.sheet();
  };
  await openStudio(page);
  expect(await open(project)).toContain("@.^.!");
  for (const format of ["json", "tiled", "ldtk", "osrlib"]) {
    const exported = lintel(["export", "../examples/sluice.toml", "--to", format]);
    expect(await open({ dungeon: exported }), format).toBe(lintel(["export", "-", "--to", "sheet"], exported));
  }
  const graph = readFileSync("../examples/mission.dot", "utf8");
  expect(await open({ "mission.dot": graph })).toBe(graph);
  await designer.expectVerdict("proven");
});

test("it downloads a level, and a map that is painted with the user's tileset @desktop", async ({ page, designer }) => {
  await openStudio(page, sheet);
  await designer.press("Download");
  const level = await downloadFrom(page, "glTF");
  const path = test.info().outputPath(level.name);
  lintel(["export", "-", "--to", "gltf", "-o", path], sheet);
  expect(level.bytes.equals(readFileSync(path))).toBe(true);

  await uploadTo(page, "Your tileset", { "bare.tsx": '<tileset name="bare" tilewidth="8" tileheight="8"/>' });
  await expect(page.getByRole("alert")).toContainText("Nothing in the tileset means floor");
  const downloaded = page.waitForEvent("download");
  await uploadTo(page, "Your tileset", { "my cave.tsj": readFileSync("../examples/engines/cave.tsj") });
  const [map] = Object.values(unzipSync(readFileSync(await (await downloaded).path())));
  expect(new TextDecoder().decode(map)).toContain('"source":"my cave.tsj"');
});

test("it downloads the sheet and its pictures @desktop", async ({ page, designer }) => {
  await openStudio(page, sheet);
  await designer.press("Download");
  expect((await downloadFrom(page, "Sheet")).bytes.toString()).toBe(sheet);
  await page.getByLabel("With the solution").check();
  expect((await downloadFrom(page, "SVG")).bytes.toString()).toBe(
    lintel(["export", "-", "--to", "svg", "--solution"], sheet),
  );
  const { name, bytes } = await downloadFrom(page, "PNG");
  expect(name).toMatch(/^[\p{L}\d-]+\.png$/u);
  expect(bytes.readUInt32BE(16)).toBeGreaterThan(300);
});

test("the studio and the program each make a page that plays one dungeon @desktop", async ({
  page,
  designer,
}, info) => {
  const commented = `# The butler did it.\n${sheet}`;
  await openStudio(page, commented);
  await designer.press("Download");
  writeFileSync(info.outputPath("studio.html"), (await downloadFrom(page, "Playable page")).bytes);
  lintel(["play", "-", "--no-open", "-o", info.outputPath("play.html")], commented);
  for (const name of ["studio.html", "play.html"]) {
    expect(readFileSync(info.outputPath(name), "utf8")).not.toContain("The butler did it.");
    await page.goto(pathToFileURL(info.outputPath(name)).href);
    await expect(page.getByRole("tab", { name: "Play" })).toHaveAttribute("aria-selected", "true");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  }
  await chooseTab(page, "Design");
  await designer.expectVerdict("proven");
});

test("it opens again what it downloads, and names each view apart @desktop", async ({ page, designer }) => {
  const sluice = readFileSync("../examples/sluice.toml", "utf8");
  await openStudio(page, sluice);
  await designer.press("Download");
  const files = [];
  for (const name of ["Playable page", "JSON", "Tiled", "LDtk", "osrlib", "Graphviz"]) {
    files.push(await downloadFrom(page, name));
    if (name !== "osrlib") continue;
    await expect(page.getByRole("dialog").getByRole("status")).toContainText("Downloaded");
    await expect(page.getByRole("alert")).toBeHidden();
  }
  const referees = await downloadFrom(page, "Markdown");
  await page.getByLabel("For the players").check();
  expect([referees.name, (await downloadFrom(page, "Markdown")).name]).toEqual([
    "the-sluice.md",
    "the-sluice-players.md",
  ]);
  const pictures = [referees];
  for (const name of ["PNG", "SVG", "Text"]) pictures.push(await downloadFrom(page, name));
  await designer.press("Close");

  for (const { name, bytes } of pictures) {
    await openFiles(page, { [name]: bytes });
    await expect(page.getByRole("alert"), name).toContainText("Open its sheet");
    await designer.press("Dismiss");
  }
  await designer.press("Close");

  for (const { name, bytes } of files) {
    await paste(page, hall("Other"));
    await openFiles(page, { [name]: bytes });
    await expect(heading(page), name).toHaveText(/sluice/i);
    await designer.expectVerdict("proven");
  }
});

test("a sheet with a slip is downloaded and opened as it is @desktop", async ({ page, designer }) => {
  const slipped = hall("Crypt").replace('"Crypt"', '"Crypt');
  await openStudio(page, hall("Crypt"));
  await (await sheetField(page)).fill(slipped);
  await designer.press("Download");
  const { name, bytes } = await downloadFrom(page, "Sheet");
  await designer.press("Close");
  await (await sheetField(page)).fill(hall("Crypt"));
  await openFiles(page, { [name]: bytes });
  await expect(page.getByText("It has a fault").last()).toBeVisible();
  expect(await designer.sheet()).toBe(slipped);

  await openFiles(page, { "notes.toml": "name = 'No floors yet'" });
  await designer.press("Edit it");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await designer.sheet()).toBe("name = 'No floors yet'");
});

test("a project that needs a mapping gets a draft to finish @desktop", async ({ page, designer }) => {
  const objects = ["Hero", "Key", "Door", "Wyvern", "Exit"].map(
    (type, x) => `<object id="${x + 1}" type="${type}" x="${x * 16 + 8}" y="8"/>`,
  );
  await openStudio(page);
  await openFiles(page, {
    "cave.tmx": `<map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
      <objectgroup name="Things">${objects.join("")}</objectgroup></map>`,
  });
  const dialog = page.getByRole("dialog", { name: "Map your project’s names" });
  const mapping = dialog.getByRole("textbox", { name: "Mapping" });
  await expect(mapping).toHaveValue(/Hero = "start" +# guess/);
  await designer.press("Open with this mapping");
  await expect(dialog.getByRole("alert")).toContainText(/Line \d+: The meaning of "Wyvern"/);

  const finished = (await mapping.inputValue()).replace('Wyvern = "?"', 'Wyvern = "ignore"');
  await mapping.fill(finished);
  expect((await downloadFrom(page, "Download lintel.toml")).bytes.toString()).toBe(finished);
  await designer.press("Open with this mapping");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await designer.sheet()).toContain("@%=.!");
  await designer.expectVerdict("proven");
});

test("a link survives mail, and one that is too long draws a warning @phone", async ({ page, designer }) => {
  await openStudio(page);
  const wrapped = (link: string, gap: string) => link.match(/.{1,14}/g)?.join(gap) ?? "";
  const manglings: ((link: string) => string)[] = [
    (link) => `${link}.`,
    (link) => `(${link})`,
    (link) => `> ${wrapped(link, "\r\n> ")}\r\n> See you on Friday`,
    (link) => wrapped(link, "%20"),
  ];
  for (const [index, mangle] of manglings.entries()) {
    await paste(page, mangle(linkTo(hall(`Mail ${index}`))));
    await expect(heading(page)).toHaveText(`Mail ${index}`);
  }
  await page.goto(`${linkTo(hall("Clicked"))}).`);
  await expect(heading(page)).toHaveText("Clicked");

  const noise = Array.from(
    { length: 1600 },
    (_, line) => `# ${createHash("sha256").update(String(line)).digest("hex")}\n`,
  );
  await openFiles(page, { "vast.toml": hall("Vast") + noise.join("") });
  await expect(heading(page)).toHaveText("Vast");
  await designer.press("Share");
  await expect(page.getByRole("alert")).toContainText("too long for some browsers");
});

test("a message never covers Undo or the floors @phone", async ({ page, designer }) => {
  await openStudio(page, hall("Spare"));
  await paste(page, hall("Crypt"));
  const expectClear = async (role: "status" | "alert") => {
    const toast = await page.locator(".toast").and(page.getByRole(role)).boundingBox();
    expect((toast?.y ?? NaN) + (toast?.height ?? NaN)).toBeLessThanOrEqual(
      ((await designer.map.boundingBox())?.y ?? NaN) + 2,
    );
  };
  await browse(page);
  await pressOption(page, "Spare", "Delete");
  await chooseTab(page, "Design");
  await expectClear("status");
  await page.goto("index.html#sheet=1.damaged");
  await expectClear("alert");
});

test("a referee gets the booklet under chosen rules, and a players' map @desktop", async ({ page, designer }) => {
  const sluice = readFileSync("../examples/sluice.toml", "utf8");
  await openStudio(page, sluice);
  await designer.press("Download");
  await page.getByLabel("Rules").selectOption("bx");
  await page.getByLabel("Level").selectOption("3");
  expect((await downloadFrom(page, "Booklet")).bytes.toString()).toBe(
    lintel(["export", "-", "--to", "booklet", "--rules", "bx", "--level", "3"], sluice),
  );
  await page.getByRole("button", { name: /^Print/ }).click();
  await expect(page.frameLocator("iframe.booklet").locator("header")).toContainText("4 characters of level 3");

  await page.getByLabel("For the players").check();
  expect((await downloadFrom(page, "SVG")).bytes.toString()).toContain(">Goal<");
  await page.getByLabel("Hide the goal").check();
  expect((await downloadFrom(page, "SVG")).bytes.toString()).not.toContain(">Goal<");
});
