import { toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

const { text, json } = await toolsOn({
  'shop/cart.py': `import logging, os
from shop.events import PAID

def checkout(order, tries):
    # We failed to save cart once, so this logs.
    logging.error(f"gave up on order {order} after {tries} tries")
    logging.warning("stock of %s fell below %d", order, tries)
    emit(PAID)
    raise ValueError("failed to save cart")

def save_cart_failed():
    """After an order gave up: its tries, and the cart that failed to save."""
    raise OSError("could not reach the till: " + _("The till is closed."))

def connect(settings):
    settings.prefix("shop")
    return settings.get("till-address"), os.environ["MAX_CART_SIZE"]
`,
  Dockerfile: 'FROM scratch\nENV SHOP_TILL_ADDRESS=here\n',
  'shop/events.py': 'PAID = "order.paid"\n',
  'shop/totals.py': 'def round_total(total):\n    return total\n\ndef add_tax(total):\n    return total * 2\n',
  'shop/archive/totals.py': 'def add_tax(total):\n    return total\n',
  'shop/platform.py': 'def browser_version(operating_system):\n    """Describes the environment."""\n',
  'tests/test_cart.py': 'def test_save():\n    assert "failed to save cart"\n',
  'web/Cart.tsx': `export function Dialog() {
  const t = useTranslations('basket');
  return <p title={t('hint')}>{t('cart.confirm')} {t('cart.items', { count })}
    Nothing here has been
    paid for yet</p>;
}
`,
  'web/Other.tsx': "export const Other = () => t('hint');\n",
  'web/en.json': `{ "cart": { "confirm": "Empty the cart for good?", "items_other": "You picked {{count}} things today" },
  "basket": { "hint": "Drag things over here" } }\n`,
  'config/locales/en.yml': 'en:\n  mail:\n    sent: Your receipt is on its way\n',
  'app/views/mail.erb': "<p><%= t('mail.sent') %></p>\n",
  'lang/en/auth.php': "<?php\nreturn [\n  'login' => ['locked' => 'Wait :seconds seconds before trying again.'],\n];\n",
  'app/Login.php': "<?php\nfunction login() { return __('auth.login.locked'); }\n",
  'locale/de.po': 'msgid "The till "\n"is closed."\nmsgstr "Die Kasse ist geschlossen."\n',
  'i18n/messages.fr.xlf':
    '<trans-unit id="payNow">\n<source>Pay now</source>\n<target>Payer tout de suite</target>\n</trans-unit>\n',
  'web/pay.html': '<b i18n="@@payNow">Pay now</b>\n',
  'messages.properties': 'coupon.expired=This coupon ran out on {0}\n',
  'Coupon.java': 'class Coupon { String why() { return text("coupon.expired"); } }\n',
  'compose.yml': 'MAX_CART_SIZE: 5\ndb_password: hunter2\n',
  '.env': 'MAX_CART_SIZE=hunter3\n',
});

const origins = async (query) =>
  ((await json('locate', { query })).matches ?? []).map(({ file, line }) => `${file}:${line}`);
const ranked = async (query) => (await json('search', { query })).results.map(({ id }) => id);

test.each([
  ['failed to save cart', ['shop/cart.py:9']],
  ['12:00:01 ERROR gave up on order A-17 after 3 tries', ['shop/cart.py:6']],
  ['stock of green tea fell below 4', ['shop/cart.py:7']],
  ['could not reach the till: failed to save cart', ['shop/cart.py:13', 'shop/cart.py:9']],
  ['Nothing here has been paid for yet', ['web/Cart.tsx:4']],
  ['Empty the cart for good?', ['web/Cart.tsx:3', 'web/en.json:1']],
  ['You picked 12 things today', ['web/Cart.tsx:3', 'web/en.json:1']],
  ['Drag things over here', ['web/Cart.tsx:3', 'web/en.json:2']],
  ['Your receipt is on its way', ['app/views/mail.erb:1', 'config/locales/en.yml:3']],
  ['Wait 30 seconds before trying again.', ['app/Login.php:2', 'lang/en/auth.php:3']],
  ['Die Kasse ist geschlossen.', ['shop/cart.py:13', 'locale/de.po:3']],
  ['Payer tout de suite', ['web/pay.html:1', 'i18n/messages.fr.xlf:3']],
  ['This coupon ran out on Monday', ['Coupon.java:1', 'messages.properties:1']],
  ['MAX_CART_SIZE', ['shop/cart.py:17', 'compose.yml:1']],
  ['SHOP_TILL_ADDRESS', ['shop/cart.py:17', 'Dockerfile:2']],
  ['order.paid', ['shop/events.py:1', 'shop/cart.py:8']],
  ['why do people see "Empty the cart for good?" twice', ['web/Cart.tsx:3', 'web/en.json:1']],
  ['where is the cart saved', []],
  ['save cart', []],
  ['round_total', []],
])('locate finds where "%s" comes from', async (query, places) => {
  expect(await origins(query)).toEqual(places);
});

test('an exact text wins over a function that shares its words', async () => {
  expect((await ranked('failed to save cart'))[0]).toBe('shop/cart.py::save_cart_failed');
  expect(await text('locate', { query: 'failed to save cart' })).toMatch(
    /^checkout {2}shop\/cart.py:4-9\nthe text comes/,
  );
});

test('the text and regex modes list every line under its symbol, and no secret', async () => {
  expect(await text('search', { query: 'ed to save car', mode: 'text' })).toBe(`3 lines in 2 files
shop/cart.py  checkout
  5  # We failed to save cart once, so this logs.
  9  raise ValueError("failed to save cart")
tests/test_cart.py  test_save
  2  assert "failed to save cart"`);
  const { results } = await json('search', { query: String.raw`total \* \d$`, mode: 'regex', path: 'shop' });
  expect(results).toMatchObject([{ id: 'shop/totals.py::add_tax', matches: [{ line: 5, text: 'return total * 2' }] }]);
  expect(await text('search', { query: 'Failed to', mode: 'text' })).toBe('0 lines in 0 files');
  expect(await text('search', { query: 'password|MAX_CART', mode: 'regex' })).not.toMatch(/hunter/);
  expect(await text('search', { query: '(', mode: 'regex' })).toMatch(/no JavaScript regular expression: Unterminated/);
});

test('a regex that would never end is stopped, and the answer says where', async () => {
  const slow = await toolsOn({ 'a.py': 'aa\n', 'b.py': `${'a'.repeat(60)}!\n` });
  expect(await slow.text('search', { query: '^(a+)+$', mode: 'regex' })).toMatch(
    /^stopped after 2 s in b.py, with 1 file not searched.*\n1 line in 1 file\na.py/,
  );
});

test('all of an issue counts, but for its template and its list of versions', async () => {
  const filler = Array.from({ length: 300 }, (_, at) => `word${at}`).join(' ');
  const template =
    '<!-- Give the browser version -->\n### Environment\n- Operating system: any\n- Browser version: 1.2';
  expect((await ranked(`It is off by a cent\n${template}\n${filler}\nIt may be the rounding.`))[0]).toBe(
    'shop/totals.py::round_total',
  );
  const { note, results } = await json('search', { query: `rounding\n${'lorem '.repeat(5000)}` });
  expect([note, results[0].name]).toEqual([expect.stringMatching(/^only the first 20000 of/), 'round_total']);
});

test("a frame of another machine's trace finds its function, also if the line has moved", async () => {
  const trace = (frame) => `Totals are wrong\nTraceback (most recent call last):\n  ${frame}\nTypeError: no`;
  expect((await ranked(trace('File "/srv/shop/archive/totals.py", line 2')))[0]).toBe(
    'shop/archive/totals.py::add_tax',
  );
  expect((await ranked(trace('File "C:\\app\\shop\\totals.py", line 2, in add_tax')))[0]).toBe(
    'shop/totals.py::add_tax',
  );
});
