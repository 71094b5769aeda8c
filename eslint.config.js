import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["app/web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Captions must stay text: build nodes with dom.js.",
        })),
      ],
    },
  },
];
