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
  {files: ["src/report/web/*.js"], languageOptions: {sourceType: "script", globals: globals.browser}},
];
