// An extension for the map editor Tiled, 1.8 or later. It runs `lintel check` on each map that is saved, and lists the
// faults in the Issues view. Copy it into Tiled's extensions folder: see docs/linting.md.

/** Tiled waits while the check runs, so a very hard map is cut short. */
const PATIENCE_MS = 20000;

/** The files that had faults at their last check. */
const faulty = new Set();

/** The report of `lintel check --json`. Throws if there is none. */
function reportOn(fileName) {
  const process = new Process();
  try {
    process.codec = "UTF-8";
    const program = process.getEnv("LINTEL") || "lintel";
    if (!process.start(program, ["check", "--json", "--", fileName]))
      throw new Error(`${program} cannot be started. Put it on the PATH, or set LINTEL to its path.`);
    if (!process.waitForFinished(PATIENCE_MS)) {
      process.kill();
      throw new Error("The check takes too long. Give a budget under [check] in lintel.toml.");
    }
    const output = process.readStdOut();
    if (!output) throw new Error(process.readStdErr().trim() || `${program} gave no report.`);
    return JSON.parse(output);
  } finally {
    process.close();
  }
}

/** All the layers of a map or a group, at any depth. */
function layersIn(parent) {
  const layers = [];
  for (let index = 0; index < parent.layerCount; index++) {
    const layer = parent.layerAt(index);
    layers.push(layer, ...(layer.isGroupLayer ? layersIn(layer) : []));
  }
  return layers;
}

/** Floors lie on top of each other, and may have layers of one name. */
function isOnFloor(layer, floor) {
  const group = layer.parentLayer;
  if (!group) return false;
  const number = group.property("floor") || Number((/^floor\W*(\d+)/i.exec(group.name) || [])[1]);
  return number === floor || isOnFloor(group, floor);
}

/** Selects the square of a diagnostic or of a step, with its object or its layer, and brings it into view. */
function show(fileName, { floor, editor }) {
  const map = tiled.open(fileName);
  if (!map || !editor) return;
  tiled.activeAsset = map;
  const layers = layersIn(map);
  const objects = [].concat(...layers.filter((layer) => layer.isObjectLayer).map((layer) => layer.objects));
  const object = objects.find((each) => String(each.id) === editor.object);
  const named = layers.filter((layer) => layer.name === editor.layer);
  const layer = object ? object.layer : named.find((each) => isOnFloor(each, floor)) || named[0];
  if (layer) map.currentLayer = layer;
  map.selectedObjects = object ? [object] : [];
  map.selectedArea.set(Qt.rect(editor.x, editor.y, 1, 1));
  tiled.mapEditor.currentMapView.centerOn((editor.x + 0.5) * map.tileWidth, (editor.y + 0.5) * map.tileHeight);
}

function placeOf({ editor, file, line }) {
  if (file) return `${FileInfo.fileName(file)}${line ? `:${line}` : ""}: `;
  if (!editor) return "";
  return `(${editor.x}, ${editor.y})${editor.object ? `, object ${editor.object}` : ""}: `;
}

/** Returns the verdict, or nothing if there is none. */
function check(fileName) {
  // A script cannot take an issue off the list, so the time tells the new ones from the old.
  const label = `${new Date().toTimeString().slice(0, 8)} ${FileInfo.fileName(fileName)}`;
  let report;
  try {
    report = reportOn(fileName);
  } catch (error) {
    tiled.error(`${label}: Lintel: ${error.message}`);
    return undefined;
  }
  const faults = report.diagnostics.filter(({ severity }) => severity !== "note");
  for (const fault of faults) {
    const text = `${label}: ${placeOf(fault)}${fault.message}${fault.advice ? ` ${fault.advice}` : ""} [${fault.code}]`;
    if (fault.severity === "error") tiled.error(text, () => show(fileName, fault));
    else tiled.warn(text, () => show(fileName, fault));
  }
  report.counterexample.forEach((step, index) => {
    const text = `${label}: the play that shows it, step ${index + 1}: ${placeOf(step)}${step.text}`;
    tiled.warn(text, () => show(fileName, step));
  });
  if (faults.length > 0) faulty.add(fileName);
  else if (faulty.delete(fileName)) tiled.warn(`${label} is now ${report.verdict}. Clear removes its old issues.`);
  tiled.log(`${label}: ${report.verdict}`);
  return report.verdict;
}

tiled.assetSaved.connect((asset) => {
  if (asset.isTileMap) check(asset.fileName);
});

const action = tiled.registerAction("LintelCheck", () => {
  const map = tiled.activeAsset;
  if (!map || !map.isTileMap || !map.fileName || map.modified) {
    tiled.alert("Save the map: Lintel checks the file, and does so at each save.", "Lintel");
    return;
  }
  const verdict = check(map.fileName);
  if (verdict) tiled.alert(`The verdict is ${verdict}. Any faults are in the Issues view.`, "Lintel");
});
action.text = "Check with Lintel";
tiled.extendMenu("Map", [{ action: "LintelCheck", before: "MapProperties" }, { separator: true }]);
