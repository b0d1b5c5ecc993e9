/** Single keys for everything that the pointer can do. One table gives both the bindings and their help. */
import { button, byId, element, fill } from './dom.js';

export interface Binding {
  /** Values of `KeyboardEvent.key`. */
  readonly keys: readonly string[];
  /** How the help writes them, if not as they are. */
  readonly label?: string;
  readonly meaning: string;
  run(key: string): void;
}

export function attachKeys(given: readonly Binding[]): void {
  const dialog = byId<HTMLDialogElement>('keys');
  const bindings: Binding[] = [...given, { keys: ['?'], meaning: 'Show these keys', run: () => dialog.showModal() }];
  const help = bindings.map(({ keys, label, meaning }) =>
    element('p', '', element('kbd', '', label ?? keys.join(' ')), meaning),
  );
  fill(
    dialog,
    element('h1', '', 'Keys'),
    ...help,
    element(
      'div',
      'actions',
      button('', () => dialog.close(), 'Close'),
    ),
  );
  byId('help').addEventListener('click', () => dialog.showModal());

  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as HTMLElement;
    const scrolls = key.startsWith('Arrow') && (target.matches('pre') || document.body.dataset.view === 'flow');
    const isTaken =
      scrolls || target.matches('input[type=search]') || (key === 'Enter' && target.matches('button, summary'));
    const binding = bindings.find(({ keys }) => keys.includes(key));
    if (!binding || isTaken || dialog.open || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    binding.run(key);
  });
}
