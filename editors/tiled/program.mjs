// Runs the diorama program. Its arguments never pass through a shell.

/**
 * One fault, as `diorama check --format json` gives it.
 * @typedef {object} Fault
 * @property {string} file
 * @property {number} line counts from 1, and is 0 for a fault of the whole file
 * @property {number} column
 * @property {"error" | "warning"} severity
 * @property {string} kind
 * @property {string} message
 * @property {string} [rule] the name of the team's rule that is broken
 * @property {number} [object] an object's id
 * @property {string} [layer] a layer's name
 * @property {[number, number]} [cell]
 */

// Tiled has no way to wait in the background, so it stands still for at most this long.
const TIMEOUT_SECONDS = 10;
// Not inside the extensions folder, where each write makes Tiled reload its scripts.
const SETTING = `${FileInfo.path(tiled.extensionsPath)}/diorama-path.txt`;

/** @param {string} path */
export function readText(path) {
  const file = new TextFile(path, TextFile.ReadOnly);
  const text = file.readAll();
  file.close();
  return text;
}

/** @param {string} path @param {string} text */
export function writeText(path, text) {
  const file = new TextFile(path, TextFile.WriteOnly);
  file.write(text);
  file.commit();
}

export function programPath() {
  return File.exists(SETTING) && readText(SETTING).trim() || "diorama";
}

/** @param {string} path */
export function setProgramPath(path) {
  writeText(SETTING, `${path.replace(/^~(?=\/)/, () => new Process().getEnv("HOME"))}\n`);
}

/**
 * Runs diorama to its end. Throws, with words for the user, if it does not start or end.
 * @param {string[]} words
 */
function run(words) {
  const program = programPath();
  // Never close() it: Tiled 1.8 closes it again in a garbage collection, and that throws.
  const child = new Process();
  if (!child.start(program, words)) {
    const why = program.includes("/") ? "cannot be run" : "is not on the PATH";
    throw new Error(`"${program}" ${why}. Say where it is with Map > Set Path to Diorama.`);
  }
  if (!child.waitForFinished(TIMEOUT_SECONDS * 1000)) {
    child.kill();
    child.waitForFinished(1000);
    throw new Error(`"${program}" was stopped after ${TIMEOUT_SECONDS} seconds.`);
  }
  return { output: child.readStdOut(), errors: child.readStdErr(), status: child.exitCode };
}

/** @param {string[]} files absolute paths @returns {Fault[]} */
export function check(files) {
  const { output, errors, status } = run(["check", "--format", "json", ...files]);
  try {
    const { faults } = JSON.parse(output);
    if (Array.isArray(faults) && (faults.length > 0 || status === 0)) return faults;
  } catch (error) {
    tiled.log(`Diorama's report cannot be read: ${error}`);
  }
  const reason = errors.trim().split("\n")[0] || `it ended with status ${status}`;
  throw new Error(`"${programPath()}" gave no report: ${reason}`);
}

/** @param {string} file an absolute path */
export function play(file) {
  run(["--version"]); // setsid would not tell us that the program is missing
  // Tiled kills a script's own children when it reloads its scripts, so setsid detaches this one.
  new Process().exec("setsid", ["--fork", "--", programPath(), "play", "--events", "none", file]);
}
