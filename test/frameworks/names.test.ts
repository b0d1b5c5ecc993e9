import { FrameworkFile, names, namesPath, Space, splitWord, x } from 'spangraph/framework';
import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

function extract(source) {
  const options = { space: Space.Any, anyCase: true };
  for (const { name, args, written } of FrameworkFile.of(source).calls) {
    if (name !== 'pick') continue;
    for (const word of written.words) namesPath(source, args[0], splitWord(word, '.'), (one) => one, options);
    for (const { key } of written.at(1).entries) names(source, x.instance(args[0]), key, options);
  }
}

test('keys and strings name members, private ones too, and an absent one leaves nothing', () =>
  checkLinks(
    `
// file: a.ts
class Author { fullName = ''; }
class Book { author = new Author(); pages = 1; title = ''; }
declare const title: string;
pick(Book, [
  'author.full_name',
  // ^ references a.ts::Book.author
  // ^ references a.ts::Author.fullName
  'weight',
  // ^ not broken
  \`\${title}pages\`,
  // ^ not references a.ts::Book.pages
]);
pick(Book, {
  title,
  // ^ references a.ts::Book.title
  'pages': 1,
  // ^ references a.ts::Book.pages
});
// file: Base.java
class Base { private int stamp; int stamp() { return 0; } }
// file: Use.java
class Use extends Base {
  void run() { pick(this, "stamp"); }
  //   ^ references Base.java::Base.stamp
}
`,
    { plugins: [{ name: 'picker', apiVersion: 1, frameworks: [{ name: 'picker', extract }] }] },
  ));
