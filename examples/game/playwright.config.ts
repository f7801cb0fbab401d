import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const port = 4719;

export default defineConfig({
  testDir: "test",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  webServer: { command: `vite build --logLevel error && vite preview --port ${port} --strictPort`, port },
  use: {
    viewport: { width: 840, height: 640 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() },
  },
});
