// The one way in which the console changes anything: it says what will happen, does it once, and reports the result.
import { inPlainWords } from './failure.js';
import { reloadAll } from './load.js';
import { html, render, useLayoutEffect, useRef, useState } from './preact.js';

const REPORT_MS = 10_000;

// The second click of a double click lands on whatever the first one has put there.
addEventListener('click', event => {
  if (event.detail < 2 || !event.target.closest('button') || event.target.closest('.samples')) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

/**
 * Opens a dialog, and resolves to whether the thing was done. The question has:
 *  - `title`, `body` and `verb`, which are drawn once, so that no refresh touches them; and `danger`
 *  - `check()`, which throws if what the user saw no longer holds
 *  - `run(values, idempotencyKey)`, which gives the sentence to report, or the answer of a further `ask`
 */
export function ask(question) {
  const holder = document.body.appendChild(document.createElement('div'));
  return new Promise(resolve => render(html`<${Dialog} ...${question} onEnd=${resolve} />`, holder)).finally(() => {
    render(null, holder);
    holder.remove();
    // Chromium gives a field its focus back but not its caret, and would drop the next thing that is scanned.
    const focused = document.activeElement;
    focused.blur();
    focused.focus();
  });
}

/** For a step that needs no question. A failure is reported too. */
export const attempt = work => work().then(message => message && report(message), failure => report(failure.message, 'bad'));

export function report(message, tone = '') {
  const note = Object.assign(document.createElement('p'), { className: `report ${tone}`, textContent: message });
  const reports = document.getElementById('reports');
  reports.replaceChildren(note);
  setTimeout(() => note.remove(), REPORT_MS);
}

export const closeDialogs = () => document.querySelectorAll('dialog').forEach(dialog => dialog.close());

function Dialog({ title, body, verb, danger, check, run, onEnd }) {
  const dialog = useRef();
  const progress = useRef({ key: randomKey(), running: false, unsure: false, done: false }).current;
  const [{ busy, failure }, setState] = useState({});
  useLayoutEffect(() => dialog.current.showModal(), []);

  const onSubmit = async event => {
    event.preventDefault();
    if (progress.running || failure?.final) return;
    const values = Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, value.trim?.() ?? value]));
    progress.running = true;
    setState({ busy: true });
    try {
      // After a try with an unknown result, the change that a check would find may be our own.
      if (!progress.unsure) await check?.();
      const result = await run(values, progress.key);
      progress.done = Boolean(result);
      if (progress.done) dialog.current?.close();
      else setState({});
      if (typeof result === 'string') report(result);
    } catch (thrown) {
      progress.unsure ||= Boolean(thrown.unsure);
      if (dialog.current?.open) setState({ failure: thrown });
      else report(thrown.message, 'bad');
    }
    progress.running = progress.done;
    reloadAll();
  };
  const close = () => progress.running || dialog.current.close();

  return html`
    <dialog ref=${dialog} aria-label=${title} onclose=${() => onEnd(progress.done)}
        oncancel=${event => progress.running && event.preventDefault()}>
      <form class="stack" onSubmit=${onSubmit} onKeyDown=${enterMovesOn} autocomplete="off">
        <h2>${title}</h2>
        <div class="stack tight">${body}</div>
        ${Boolean(failure) && html`<${Refusal} failure=${failure} />`}
        <div class="tools end">
          <button type="button" onClick=${close} aria-disabled=${Boolean(busy)}>${failure?.final ? 'Close' : 'Back'}</button>
          ${!failure?.final && html`
            <button class=${danger ? 'primary danger' : 'primary'} aria-disabled=${Boolean(busy)}>${busy ? 'Working…' : verb}</button>`}
        </div>
      </form>
    </dialog>`;
}

function Refusal({ failure: { message, errors = [] } }) {
  const notice = useRef();
  useLayoutEffect(() => notice.current.scrollIntoView({ block: 'nearest' }), []);
  return html`
    <div class="notice bad" role="alert" ref=${notice}>
      <p>${errors.length > 1 ? 'Nothing was imported.' : message}</p>
      ${errors.length > 1 && html`<ul>${errors.map(({ line, detail }) => html`<li>Line ${line}: ${inPlainWords(detail)}</li>`)}</ul>`}
    </div>`;
}

/** Enter goes to the next field, and only in the last one confirms. A barcode scanner ends what it types with Enter. */
function enterMovesOn(event) {
  if (event.key !== 'Enter') return;
  const fields = [...event.currentTarget.querySelectorAll('input:not([type=checkbox], [type=file])')];
  const next = fields.includes(event.target) && fields[fields.indexOf(event.target) + 1];
  if (next || event.repeat) event.preventDefault();
  if (next) next.focus();
}

/** crypto.randomUUID would need TLS, which a phone in the warehouse may not have. */
const randomKey = () => `console-${crypto.getRandomValues(new Uint32Array(4)).join('-')}`;
