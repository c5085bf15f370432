// A thread that shows whether a module's top level ends.
import { parentPort, workerData } from 'node:worker_threads';
import { importSaved } from './snapshot.ts';

const [codeFolder, id, file] = workerData;
await importSaved(codeFolder, id, file);
parentPort?.postMessage('ended');
