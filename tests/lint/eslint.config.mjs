import js from "@eslint/js";

const readOnly = (names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [js.configs.recommended, {
  languageOptions: {
    ecmaVersion: 2022, // what Node 18 runs
    globals: readOnly(["Buffer", "URL", "clearTimeout", "process", "setTimeout"]),
  },
  rules: { "eqeqeq": "error", "max-len": ["error", 100], "no-var": "error", "prefer-const": "error" },
}, {
  files: ["editors/tiled/*", "tests/editors/probe.js"],
  languageOptions: {
    ecmaVersion: 2016, // what Tiled 1.8 runs
    globals: readOnly(["File", "FileInfo", "Process", "Qt", "TextFile", "tiled"]),
  },
}, {
  // These scripts are joined into one, so only tsc can tell whether a name is defined.
  files: ["src/export/atlas/page/*.js"],
  languageOptions: { ecmaVersion: 2020, sourceType: "script" },
  rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
}];
