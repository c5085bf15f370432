import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Tests start real processes, so the timeouts only catch hangs; they say nothing about speed.
// Many of them wait for those processes, so there are more workers than cores.
const maxWorkers = availableParallelism() + 1;
export default defineConfig({ test: { testTimeout: 180_000, hookTimeout: 180_000, maxWorkers } });
