// Asks for a key. The first call with it shows whether it is right.
import { Field } from './parts.js';
import { html, useLayoutEffect, useRef } from './preact.js';
import { signIn } from './session.js';

export function SignIn({ why }) {
  const form = useRef();
  useLayoutEffect(() => {
    document.title = 'Sign in · Orderflow';
    form.current.elements.key.focus();
  }, []);
  const onSubmit = event => {
    event.preventDefault();
    signIn(form.current.elements.key.value.trim());
  };
  return html`
    <main id="page">
      <form class="card stack sign-in" ref=${form} onSubmit=${onSubmit}>
        <h1 class="brand"><img src="console/icon.svg" alt="" width="30" height="30" />Orderflow</h1>
        <${Field} label="Admin key or packer key" type="password" name="key" required autocomplete="current-password"
          hint="The output of ./orderflow up has a link with the admin key, or says where the key is." />
        ${Boolean(why) && html`<p class="notice bad" role="alert">${why}</p>`}
        <button class="primary">Open the console</button>
      </form>
    </main>`;
}
