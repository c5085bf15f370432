import { until, workspace } from '../../cli/cli.fixture.ts';

/** Its picture tries to reach the page around it and the server, and tells its parent how that went. */
const VISUALIZER = `score=$(($(cat "$1") * $(cat "$2")))
echo "Score = $score"
cat > vis.html <<END
<p>Drawn for $score</p>
<script>
const attempt = async (act) => { try { await act(); return 'reached'; } catch { return 'refused'; } };
Promise.all([attempt(() => parent.document.title), attempt(() => fetch('/api/pulse'))])
  .then((outcomes) => setInterval(() => parent.postMessage('$score ' + origin + ' ' + outcomes, '*'), 50));
</script>
END`;

const CONFIG = `import { commandProblem, defineConfig } from 'stratbench';
const problem = commandProblem({ name: 'times', better: 'higher', generator: 'echo {seed}', judge: 'sh vis.sh {case} {answer}', firstWords: ['n'] });
export default defineConfig({ problems: [{ problem, programs: { main: 'sh main.sh' } }] });`;

export const RUN = 'run times --seeds 1-8 --threads 1 --budget 10m';

/** A contest with two versions. The second is better, but for case 3, and fails case 5. */
export async function contest() {
  const space = workspace({ 'stratbench.config.ts': CONFIG, 'vis.sh': VISUALIZER, 'main.sh': 'echo 10\n' });
  await space.run(`${RUN} --note first --out runs/one`);
  space.write('main.sh', 'read n; echo "<b>thinking</b>" >&2\ncase $n in 3) echo 5;; 5) exit 1;; *) echo 20;; esac\n');
  await space.run(`${RUN} --note <i>second</i> --out elsewhere/two`);
  const serve = async () => {
    const ui = space.start('ui --port 0');
    await until(() => ui.output.stdout.includes('\n'));
    return { ui, address: ui.output.stdout.trim() };
  };
  return { ...space, serve };
}
