/** The keys of the arrays in `config/` are symbols, and `config('mail.from.name')` uses one. */
import { type Call, type FileBuilder, names, SymbolFlag, Written, x } from 'spangraph/framework';

/** Each key by its dotted path. */
const CONFIG = 'laravel:config';
const CONFIG_FILE = /(?:^|\/)config\/([\w/-]+)\.php$/;
const ACCESSORS = /^(get|set|has|string|integer|float|boolean|array|collection)$/;

function declareKeys(file: FileBuilder, prefix: string, array: Written): void {
  for (const { key, value } of array.entries) {
    const node = value.node?.parent;
    if (!node) continue;
    const name = `${prefix}.${key.text}`;
    // Laravel reads many of them itself. The value may be a secret, so it stays out of the signature.
    const symbol = file.symbol({
      name: key.text,
      kind: 'constant',
      node,
      nameNode: key,
      signature: name,
      flags: SymbolFlag.Entry,
    });
    file.declare({ scope: CONFIG, name, form: 'variable', symbol });
    declareKeys(file, name, value);
  }
}

export function declareConfig(file: FileBuilder): void {
  const name = CONFIG_FILE.exec(file.path)?.[1];
  if (name)
    declareKeys(file, name.replaceAll('/', '.'), new Written(file.root?.child('return_statement')?.children[0]));
}

/** `config(...)`, `#[Config(...)]`, `Config::get(...)` and `config()->get(...)`. */
export function readConfigUse(file: FileBuilder, { name, receiver, written }: Call): void {
  const holder = receiver?.op === 'call' ? receiver.args[0] : receiver;
  const isRead = holder ? /^\$?config$/i.test(holder.name) && ACCESSORS.test(name) : /^\\?config$/i.test(name);
  if (!isRead) return;
  const first = written.at(0);
  for (const word of [...first.words, ...first.entries.map(({ key }) => key)]) names(file, x.scope(CONFIG), word);
}
