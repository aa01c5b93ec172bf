import js from "@eslint/js";

// The type check knows which names exist.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } }];
