// Where the reader is: the focus, the caret, and how far each table and log is scrolled. It outlasts the elements.

/** An element, as the nth of its tag within the nearest one that has an id. Index -1 is that one itself. */
type Path = [id: string, tag: string, index: number];

export interface Place {
  focus?: Path;
  caret?: number;
  scrolled: [Path, left: number, top: number][];
  pageY: number;
}

function pathOf(node: Element): Path {
  const anchor = node.closest('[id]') ?? document.body;
  return [anchor.id, node.tagName, [...anchor.getElementsByTagName(node.tagName)].indexOf(node)];
}

function elementAt([id, tag, index]: Path): Element | null | undefined {
  const anchor = id === '' ? document.body : document.getElementById(id);
  return index < 0 ? anchor : anchor?.getElementsByTagName(tag)[index];
}

export function currentPlace(within: Element = document.body): Place {
  const focused = document.activeElement;
  const scrolled = [...within.querySelectorAll('.scroll, pre')].filter((node) => node.scrollLeft || node.scrollTop);
  return {
    focus: focused !== null && focused !== within && within.contains(focused) ? pathOf(focused) : undefined,
    caret: focused instanceof HTMLInputElement ? (focused.selectionStart ?? undefined) : undefined,
    scrolled: scrolled.map((node) => [pathOf(node), node.scrollLeft, node.scrollTop]),
    pageY: scrollY,
  };
}

/** Call it once the elements are made anew. It waits for the figures, which were queued as their cards were made. */
export function returnTo({ focus, caret, scrolled, pageY }: Place): void {
  queueMicrotask(() => {
    for (const [path, left, top] of scrolled) elementAt(path)?.scrollTo(left, top);
    const focused = focus && elementAt(focus);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (focused instanceof HTMLInputElement && caret !== undefined) focused.setSelectionRange(caret, caret);
    scrollTo(0, pageY);
  });
}
