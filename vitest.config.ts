import { defineConfig } from "vitest/config";
import { sourceAliases } from "./scripts/aliases.js";

export default defineConfig({
  resolve: { alias: sourceAliases() },
  test: {
    include: ["test/**/*.test.{ts,tsx}", "examples/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Browsers, processes and databases share a small machine, and one may miss a deadline. Vitest reports each retry.
    retry: process.env.CI ? 1 : 0,
  },
});
