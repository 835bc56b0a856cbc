import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // A page opened from file:// cannot load modules.
    languageOptions: { sourceType: "script" },
    rules: {
      // tsc checks names, and knows the browser's and those that one script gives another.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "prefer-const": "error",
      strict: ["error", "global"],
    },
  },
];
