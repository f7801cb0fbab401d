import eslint from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "src/schemas"] },
  eslint.configs.recommended,
  {
    files: ["src/**/*.ts", "program/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["program/**/*.ts"], rules: { "@typescript-eslint/no-confusing-void-expression": "off" } },
  // tsc knows Node's globals, and checks the names in these.
  { files: ["test/**/*.js"], rules: { "no-undef": "off" } },
);
