// Diorama's extension for Tiled 1.8 and later. It lists the faults of the open maps and tilesets
// in the Issues view, and adds actions to the Map menu. Tiled 1.8 runs nothing newer than ES2016.
import { check, play, programPath, setProgramPath, writeText } from "./program.mjs";
import { showFault } from "./show.mjs";

/** @typedef {{text: string, isError: boolean, activate: () => void}} Issue */

/** The texts that this run of the script has put in the Issues view. @type {Set<string>} */
const listed = new Set();

/** @param {Asset} asset */
function canCheck(asset) {
  // Plugins add formats that Diorama does not read.
  return (asset.isTileMap || asset.isTileset) && /\.(t[ms][xj]|json|xml)$/i.test(asset.fileName);
}

/** @param {import("./program.mjs").Fault[]} faults @returns {Issue[]} */
function asIssues(faults) {
  const counts = new Map();
  return faults.map((fault) => {
    const text = `${FileInfo.fileName(fault.file)}${fault.line ? `:${fault.line}` : ""}: ` +
      `${fault.message} [${fault.kind}${fault.rule ? `:${fault.rule}` : ""}]`;
    // Tiled merges issues of one text, and only the last could then be clicked.
    const count = (counts.get(text) || 0) + 1;
    counts.set(text, count);
    return {
      text: count > 1 ? `${text} #${count}` : text,
      isError: fault.severity === "error",
      activate: () => showFault(fault),
    };
  });
}

/** @param {Asset[]} assets @returns {Issue[]} */
function issuesOf(assets) {
  const files = assets.filter(canCheck).map((asset) => asset.fileName)
    .filter((file) => File.exists(file));
  if (files.length === 0) return [];
  try {
    return asIssues(check(files));
  } catch (error) {
    const text = `Diorama did not check: ${/** @type {Error} */ (error).message}`;
    return [{ text, isError: true, activate: askForPath }];
  }
}

/** @param {Issue[]} issues */
function list(issues) {
  for (const { text, isError, activate } of issues) {
    listed.add(text);
    if (isError) tiled.error(text, activate);
    else tiled.warn(text, activate);
  }
}

// A script cannot remove an issue. But Tiled drops the scripts' issues when it reloads them, which
// it does after a change in the extensions folder. This script then starts again, and checks.
function clearAndCheckAgain() {
  const path = `${tiled.extensionsPath}/diorama-reload`;
  writeText(path, "");
  File.remove(path);
}

// All are checked, since a save of one file can mend or break another.
function checkOpenAssets() {
  const issues = issuesOf(tiled.openAssets);
  const texts = new Set(issues.map((issue) => issue.text));
  const hasStaleIssue = Array.from(listed).some((text) => !texts.has(text));
  // Those that are listed already are given again, in case the user has pressed Clear.
  list(issues);
  if (hasStaleIssue) clearAndCheckAgain();
}

function askForPath() {
  const path = tiled.prompt("The full path of the diorama program, or \"diorama\" to use the PATH:",
    programPath(), "Diorama").trim();
  if (!path) return;
  setProgramPath(path);
  checkOpenAssets();
}

function playActiveMap() {
  const map = tiled.activeAsset;
  try {
    if (!map || !map.isTileMap) throw new Error("Go to a map's tab first.");
    if (map.modified || !map.fileName) tiled.trigger("Save");
    if (map.modified || !map.fileName) return; // the save was cancelled, or failed
    if (!canCheck(map)) throw new Error("Save the map as TMX or JSON first.");
    play(map.fileName);
  } catch (error) {
    tiled.alert(`Diorama cannot play.\n\n${/** @type {Error} */ (error).message}`, "Diorama");
  }
}

/** @param {string} id @param {string} text @param {() => void} run */
function addAction(id, text, run) {
  const action = tiled.registerAction(id, run);
  action.text = text;
  tiled.extendMenu("Map", [{ action: id }]);
  return action;
}

// Tiled also loads extensions to export from the command line, where it has no editor.
if (tiled.mapEditor) {
  tiled.extendMenu("Map", [{ separator: true }]);
  addAction("DioramaPlay", "Play in Diorama", playActiveMap).shortcut = "F6";
  addAction("DioramaCheck", "Check with Diorama", checkOpenAssets);
  addAction("DioramaSetPath", "Set Path to Diorama...", askForPath);
  tiled.assetSaved.connect(checkOpenAssets);
  tiled.assetOpened.connect((asset) =>
    list(issuesOf([asset]).filter((issue) => !listed.has(issue.text))));
  checkOpenAssets();
}
