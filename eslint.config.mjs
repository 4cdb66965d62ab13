// ESLint is installed beside the outside clients of the tests.
import js from "./app/src/test/clients/node_modules/@eslint/js/src/index.js";
import globals from "./app/src/test/clients/node_modules/globals/index.js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { files: ["app/src/test/**"], languageOptions: { globals: globals.node } },
  { files: ["app/src/test/clients/browser/**"], languageOptions: { globals: globals.browser } },
  { files: ["app/src/main/**"], languageOptions: { globals: { SwaggerUIBundle: "readonly" } } },
  {
    files: ["webui/src/**/*.js"],
    languageOptions: { globals: { ...globals.browser, d3: "readonly" } },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error", "no-console": "error" },
  },
];
