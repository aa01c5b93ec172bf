import js from "@eslint/js";
import typescript from "typescript-eslint";

// The type check knows which names exist.
export default [
  { ignores: ["**/bundle.js"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["**/*.js"], rules: { "@typescript-eslint/no-require-imports": "off" } },
];
