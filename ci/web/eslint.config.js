import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

const unsafe = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

/** @type {import("eslint").Linter.Config[]} */
export default [
  js.configs.recommended,
  {
    plugins: {"@stylistic": stylistic},
    rules: {
      "@stylistic/max-len": ["error", 120],
      "@stylistic/semi": "error",
      "eqeqeq": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...unsafe.map((property) => ({property, message: "Users' text must stay text."})),
      ],
    },
  },
  {
    // These run in the browser of whoever reads a report, not in Node.js.
    files: ["src/report/web/*.js"],
    languageOptions: {ecmaVersion: 2019, sourceType: "script", globals: globals.browser},
  },
];
