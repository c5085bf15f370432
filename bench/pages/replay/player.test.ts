import { expect, it } from 'vitest';
import { chameleon } from '../../../problems/chameleon/index.ts';
import { ANY_CASE } from '../../../problems/problem.ts';
import { squareRemover } from '../../../problems/square-remover/index.ts';
import { squareRemoverReplay } from '../../../problems/square-remover/replay/playback.ts';
import { workspace } from '../../cli/cli.fixture.ts';
import { replay } from '../../index.ts';
import { describeInBrowser } from '../page/browser.fixture.ts';
import { swapsFor, wander } from './answers.fixture.ts';

const BOARD = squareRemover.generate(4, ANY_CASE);
const SWAPS = swapsFor(BOARD, 2);
const SAMPLE = '5 BWWWW BWWWW BWBWW WWWWW WWWWW 0';

async function pageOf(problem, caseText, ...answers) {
  const space = workspace({ case: caseText, ...answers });
  const answerFiles = answers.map((_, i) => space.path(String(i)));
  await replay({ problem, caseFile: space.path('case'), answerFiles, out: space.path('page.html') });
  return space.path('page.html');
}

const moveOf = async (page) => Number(await page.getByRole('slider', { name: 'Timeline' }).inputValue());
const factOf = async (page, name) =>
  Number((await page.locator(`dt:text-is("${name}") + dd`).textContent()).replaceAll(',', ''));
const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The colour on screen at a point of a view, given in shares of its size. */
const colorAt = (page, title, x, y) =>
  page.getByRole('img', { name: new RegExp(`^${title}`) }).evaluate(
    async (canvas, [x, y]) => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return [...canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data].join();
    },
    [x, y],
  );

describeInBrowser('the replay player', (open) => {
  it('steps, jumps and changes speed from the keyboard', async () => {
    const page = await open(await pageOf('square-remover', squareRemover.format(BOARD), SWAPS));
    for (const [keys, move] of [
      ['ArrowLeft', 0],
      ['ArrowRight ArrowRight ArrowRight ArrowLeft', 2],
      ['PageUp PageUp PageDown', 102],
      ['7', 7000],
      ['g 4 2 Enter ArrowRight', 43],
      ['Home', 0],
      ['End ArrowRight', 10_000],
    ]) {
      for (const key of keys.split(' ')) await page.keyboard.press(key);
      expect(await moveOf(page), keys).toBe(move);
    }
    expect(await factOf(page, 'Score')).toBe(squareRemover.judge(BOARD, SWAPS).score);
    for (const key of '+++-') await page.keyboard.press(key);
    expect(await page.getByLabel('Speed').inputValue()).toBe('5');

    await page.waitForURL(/#10000$/);
    await button(page, 'End').click();
    await page.keyboard.press('Space');
    await button(page, 'Pause').waitFor();
    await expect.poll(() => moveOf(page), { timeout: 120_000 }).toBeGreaterThan(1);
    await page.keyboard.press('Space');
    expect(await button(page, 'Play').count()).toBe(1);
    expect(await moveOf(page)).toBeLessThan(10_000);
  });

  it('goes through a cascade stage by stage, both ways', async () => {
    const page = await open(await pageOf('square-remover', squareRemover.format(BOARD), SWAPS));
    const look = async () => [await factOf(page, 'Score'), await page.locator('.caption').textContent()];
    const { curve } = squareRemoverReplay.open(BOARD, SWAPS);
    const move = curve.findLastIndex((score, at) => score === curve[at - 1] + 2);
    await page.getByRole('spinbutton', { name: /^Move/ }).fill(String(move - 1));
    await button(page, 'Next stage').click();
    const first = await look();
    expect(first).toEqual([curve[move - 1], expect.stringContaining('Square 1 of 2')]);
    await page.keyboard.press('Shift+ArrowRight');
    expect(await look()).toEqual([curve[move - 1] + 1, expect.stringContaining('Square 2 of 2')]);
    await page.keyboard.press('Shift+ArrowLeft');
    expect(await look()).toEqual(first);
  });

  it('plays two answers side by side, stops at the bad move and goes on from there', async () => {
    const page = await open(await pageOf('red-knight', '7 6 6 0 1', '4 UL UL UL L', '4 UL R UL L'));
    await page.getByLabel('Speed').selectOption('10');
    await button(page, 'Play').click();
    await page.locator('.at-fault').waitFor();
    await button(page, 'Play').waitFor();
    expect(await page.locator('.caption').allTextContents()).toEqual([
      'UL to row 2, column 4.',
      'Invalid: move 2: R leaves the board',
    ]);
    await button(page, 'Play').click();
    await page.getByText('L to row 0, column 1.').waitFor();
    await button(page, 'Show it').click();
    expect(await moveOf(page)).toBe(2);
  });

  it('paints the field, follows the theme and fits a phone', async () => {
    const page = await open(await pageOf('chameleon', SAMPLE, 'DDRRdlU'), { viewport: { width: 360, height: 700 } });
    const centre = (title) => colorAt(page, title, 0.54, 0.54);
    expect(await centre('Field')).not.toBe(await centre('Target'));
    await button(page, 'End').click();
    expect(await centre('Field')).toBe(await centre('Target'));
    const light = await centre('Still wrong');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await centre('Still wrong')).not.toBe(light);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await button(page, 'Visits').click();
    expect(await page.getByRole('figure').count()).toBe(1);
    await page.getByRole('img', { name: /^Visits/ }).hover();
    expect(await page.getByRole('figure').locator('output').textContent()).toBe('1 at row 3, column 3');
    const unvisited = await colorAt(page, 'Visits', 0.8, 0.2);
    await page.emulateMedia({ colorScheme: 'light' });
    expect(await colorAt(page, 'Visits', 0.8, 0.2)).toBe(unvisited);
  });

  it.each([
    ['square-remover', squareRemover.format(BOARD), SWAPS],
    ['chameleon', SAMPLE, 'DDRRdlU'],
  ])(
    'shows the boards, the captions and the controls of %s together in a low window',
    async (problem, text, answer) => {
      const page = await open(await pageOf(problem, text, answer, answer));
      await page.addStyleTag({ content: 'h2 { max-width: 4em; white-space: nowrap; overflow: hidden }' });
      for (const [width, height] of [
        [1366, 650],
        [844, 390],
      ]) {
        await page.setViewportSize({ width, height });
        const [panel, deck] = [
          await page.locator('.panel').first().boundingBox(),
          await page.locator('.deck').boundingBox(),
        ];
        expect(panel.y + panel.height).toBeLessThan(deck.y);
        expect(deck.y + deck.height).toBeLessThanOrEqual(height);
      }
    },
  );

  it('shows an end that cannot be reached on a large board, close up and off the reachable squares', async () => {
    const page = await open(await pageOf('red-knight', '127 0 0 101 50', 'Impossible'));
    const sky = '86,180,233,255';
    expect(await colorAt(page, 'The end', 0.5, 0.43)).toBe(sky);
    expect(await colorAt(page, 'The end', 0.64, 0.5)).not.toBe(sky);
    expect(await colorAt(page, 'Board', 0.8, 0.3)).toBe(await colorAt(page, 'Board', 0.806, 0.306));
  });

  it('scrubs a million actions on the largest field, by pointer and by link', async () => {
    const picture = chameleon.generate(1, { ranges: { n: [100, 100] }, choices: {} });
    const actions = wander(picture, 1_000_000);
    const page = await open(await pageOf('chameleon', chameleon.format(picture), actions));
    await page.getByRole('slider').click();
    const move = await moveOf(page);
    expect(move / 1_000_000).toBeCloseTo(0.5, 1);
    expect(chameleon.judge(picture, actions.slice(0, move)).reason).toContain(
      `(${await factOf(page, 'Cells wrong')} wrong cells`,
    );
    await page.goto(page.url().replace(/(#.*)?$/, '#777777'));
    await expect.poll(() => factOf(page, 'Actions'), { timeout: 120_000 }).toBe(777_777);
  });

  it.each([
    ['red-knight', '6 5 1 0 5', 'Impossible', /^Impossible/],
    ['red-knight', '200 0 0 0 2', '', /^Invalid/],
    ['chameleon', SAMPLE, '', /row 2, column 1 is white/],
    ['chameleon', SAMPLE, 'DL', /leaves the field/],
    ['square-remover', squareRemover.format(BOARD), '0 0 0', /leaves the board/],
  ])('shows %s on an answer with next to nothing to play (%#)', async (problem, caseText, answer, caption) => {
    const page = await open(await pageOf(problem, caseText, answer));
    await page.keyboard.press('Space');
    await button(page, 'Play').waitFor();
    expect(await page.locator('.caption').textContent()).toMatch(caption);
  });

  it('keeps labels, logs, answers and file names as text', async () => {
    const markup = '</script><!--<script></title><img src onerror="alert(1)">$&\u2028';
    const caseName = '<img src onerror="alert(2)">&amp;.txt';
    const label = '</title></script><b>';
    const space = workspace({ [`cases/${caseName}`]: '7 6 6 0 1', markup });
    const program = ['--exec', `${label}=cat markup; cat markup >&2; exit 3`];
    await space.run([...'run red-knight --cases cases --budget 60s --threads 1 --out out'.split(' '), ...program]);
    await space.run(['replay', 'out', label, caseName]);
    const page = await open(space.path('replay.html'));
    expect(await page.title()).toBe(`${label} · red-knight · case ${caseName}`);
    expect(await page.locator('h1').textContent()).toContain(caseName);
    expect(await page.locator('h2').textContent()).toBe(label);
    expect(await page.locator('pre').textContent()).toContain(markup);
    expect(await page.locator('.failure').textContent()).toContain('</script><!--');
    expect(await page.locator('.caption').textContent()).toMatch(/^Crashed/);
    expect(await page.locator('img').count()).toBe(0);
  });
});
