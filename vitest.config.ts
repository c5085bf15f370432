import { defineConfig } from 'vitest/config';

// Tests start real processes, so the timeouts only catch hangs; they say nothing about speed.
export default defineConfig({ test: { testTimeout: 180_000, hookTimeout: 180_000 } });
