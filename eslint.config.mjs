import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Designers' text and players' names must stay text: build elements instead.";
const PAGE = "compiler/apps/web/static/**/*.js";

export default [
  { ignores: [".venv/", "build/", "dist/", "out/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
    },
  },
  {
    files: [PAGE],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "Identifier[name='innerHTML']", message: MARKUP },
      ],
    },
  },
  {
    files: ["compiler/**/templates/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["grammar/vscode/*.js", "tests/helpers/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
];
