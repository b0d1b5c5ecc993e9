import { checkLinks, outlineOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('spans hold docs, annotations and bodies', async () => {
  const source = `/// A basket.
@immutable
class Cart with Priced {
  final List<int> items;
  Cart(this.items);
  Cart.empty() : items = [];

  @override
  int get cents {
    return 1;
  }
}

mixin Priced { int get cents; }
enum Size { small, large }
extension Halves on int { int half() => this ~/ 2; }
typedef Carts = List<Cart>;
void main() {}
`;
  expect(await outlineOf('cart.dart', source)).toEqual([
    'class Cart 1-12',
    'field Cart.items 4-4',
    'constructor Cart.Cart 5-5',
    'constructor Cart.Cart.empty 6-6',
    'method Cart.cents 8-11',
    'trait Priced 14-14',
    'method Priced.cents 14-14',
    'enum Size 15-15',
    'constant Size.large 15-15',
    'constant Size.small 15-15',
    'extension Halves 16-16',
    'method Halves.half 16-16',
    'type Carts 17-17',
    'function main 18-18',
  ]);
});

test('a library sees names through packages, exports, prefixes and parts', () =>
  checkLinks(`
// file: core/pubspec.yaml
name: core
// file: core/lib/core.dart
export 'src/store.dart' hide wipe;
// file: core/lib/src/store.dart
part 'disk.dart';
void open() => _mount();
//             ^ calls core/lib/src/disk.dart::_mount
void wipe() {}
// file: core/lib/src/disk.dart
part of 'store.dart';
void _mount() {}
// file: app/lib/other.dart
void open() {}
class Door { void shut() {} }
// file: app/lib/main.dart
import 'package:core/core.dart';
import 'package:http/http.dart' as http;
import 'other.dart' as other;
late other.Door door;
void main() {
  door.shut();
//     ^ calls app/lib/other.dart::Door.shut
  open();
//^ calls core/lib/src/store.dart::open
  other.open();
//      ^ calls app/lib/other.dart::open
  wipe();
//^ unresolved
  http.get('a');
//     ^ external http.get
}
`));

test('members come from the last mixin, then the superclass, then extensions', () =>
  checkLinks(`
// file: a.dart
class Base { void run() {} void rest() {} }
mixin Quick { void run() {} }
class Job extends Base with Quick {
  Job.named();
  void rest() => super.rest();
//     ^ overrides a.dart::Base.rest
//                     ^ calls a.dart::Base.rest
}
class Fault { Fault(String text, {int code = 0}); }
class Timeout extends Fault { Timeout(super.text) : super(code: 1); }
//                                                  ^ calls a.dart::Fault.Fault
//                                                  ^ not broken
extension Extras on Base { void log() {} void run() {} }
void go(dynamic thing) {
  Job.named()
//    ^ calls a.dart::Job.Job.named
    ..run()
//    ^ calls a.dart::Quick.run
    ..log();
//    ^ calls a.dart::Extras.log
  use(() => Base()..rest());
//                  ^ calls a.dart::Base.rest
  thing.rest();
//      ^ possible
}
`));

test('types flow through futures, lambdas, promotions, patterns and widgets', () =>
  checkLinks(`
// file: a.dart
import 'package:flutter/widgets.dart';
class Note { void save() {} }
class Page extends StatefulWidget { void close() {} }
class PageState extends State<Page> {
  Future<List<Note>> load() async => [];
  void go(Object thing) async {
    for (final note in await load()) note.save();
//                                        ^ calls a.dart::Note.save
    load().then((notes) => notes.first.save());
//                                     ^ calls a.dart::Note.save
    if (thing is Note) thing.save();
//                           ^ calls a.dart::Note.save
    if (thing case Page page) page.close();
//                                 ^ calls a.dart::Page.close
    widget.close();
//         ^ calls a.dart::Page.close
  }
}
`));

test('tests are named by their titles, and run by dart or flutter in their package', async () => {
  const { json } = await toolsOn(`
// file: app/pubspec.yaml
name: app
dependencies:
  flutter:
    sdk: flutter
// file: app/lib/sum.dart
int sum() => 1;
// file: app/test/sum_test.dart
import 'package:app/sum.dart';
void main() { test('adds up', () { sum(); }); }
`);
  const answer = await json('impact', { symbol: 'app/lib/sum.dart::sum' });
  expect(answer.commands).toEqual(['(cd app && flutter test test/sum_test.dart)']);
  expect(JSON.stringify(answer)).toContain('adds up');
});
