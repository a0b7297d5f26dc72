// Keeps the key for as long as this tab is open, and says when it comes or goes.
const NAME = 'orderflow-key';

export const session = new EventTarget();

export const key = () => sessionStorage.getItem(NAME);

export function signIn(newKey) {
  sessionStorage.setItem(NAME, newKey);
  session.dispatchEvent(new CustomEvent('change'));
}

export function signOut(reason) {
  sessionStorage.removeItem(NAME);
  session.dispatchEvent(new CustomEvent('change', { detail: reason }));
}

/** The key in a link follows a #, which browsers do not send. It must not stay in the address bar either. */
export function takeKeyFromLink() {
  if (!location.hash.startsWith('#key=')) return;
  // A plus sign stands for itself, also in a link that was put together by hand.
  sessionStorage.setItem(NAME, new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('key'));
  history.replaceState(null, '', location.pathname);
}
