import js from "@eslint/js";

const globals = ["Buffer", "URL", "clearTimeout", "process", "setTimeout"];

export default [js.configs.recommended, {
  languageOptions: {
    ecmaVersion: 2022, // what Node 18 runs
    globals: Object.fromEntries(globals.map((name) => [name, "readonly"])),
  },
  rules: { "eqeqeq": "error", "max-len": ["error", 100], "no-var": "error", "prefer-const": "error" },
}];
