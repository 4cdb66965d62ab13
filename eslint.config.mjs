// ESLint is installed beside the outside clients of the tests.
import js from "./app/src/test/clients/node_modules/@eslint/js/src/index.js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { files: ["app/src/test/**"], languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } } },
  { files: ["app/src/main/**"], languageOptions: { globals: { SwaggerUIBundle: "readonly" } } },
];
