import { checkLinks, outlineOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('spans hold docs, attributes and accessors, in every branch of an #if', async () => {
  const source = `/// A basket.
@MainActor
final class Cart {
  var total: Int {
    1
  }
  init() {}
  #if DEBUG
  func dump() {}
  #endif
}
protocol Priced { func cents() -> Int }
enum Size { case small, large }
extension Cart: Priced { func cents() -> Int { 1 } }
`;
  expect(await outlineOf('Cart.swift', source)).toEqual([
    'class Cart 1-11',
    'field Cart.total 4-6',
    'constructor Cart.init 7-7',
    'method Cart.dump 9-9',
    'interface Priced 12-12',
    'method Priced.cents 12-12',
    'enum Size 13-13',
    'constant Size.large 13-13',
    'constant Size.small 13-13',
    'extension Cart~2 14-14',
    'method Cart~2.cents 14-14',
  ]);
});

const PACKAGE = `
// file: Package.swift
let package = Package(name: "Shop", targets: [
  .target(name: "Store", path: "lib"), .target(name: "App"), .testTarget(name: "StoreTests"),
])
// file: lib/Store.swift
public func stock() {}
func wipe() {}
// file: Tests/StoreTests/Wiping.swift
@testable import Store
final class WipeTests: XCTestCase {
  func testWipes() { wipe() }
  //                 ^ calls lib/Store.swift::wipe
}
`;

test('a module sees what its imports make public, and a test what they keep internal', () =>
  checkLinks(`${PACKAGE}// file: Sources/App/main.swift
import Store
  stock()
//^ calls lib/Store.swift::stock
  wipe()
//^ unresolved
`));

test('a package runs its tests by suite', async () => {
  const { json } = await toolsOn(PACKAGE);
  expect((await json('impact', { symbol: 'wipe' })).commands).toEqual(['swift test --filter WipeTests']);
});

test('labels and then types choose an overload, and an unknown type chooses none', () =>
  checkLinks(`
// file: a.swift
struct Note {}
struct Pad {
  func add(note: Note) {}
  func add(title: String, then: () -> Void) {}
  func put(_ note: Note) {}
  func put(_ count: Int) {}
  func read<T>() async -> T {}
  func read() async -> Int {}
  func go() async {
    let note: Note = await read()
//                         ^ calls a.swift::Pad.read
    let count = await read()
//                    ^ calls a.swift::Pad.read~2
    add(note: Note())
//  ^ calls a.swift::Pad.add
    add(title: "a") {}
//  ^ calls a.swift::Pad.add~2
    put(1)
//  ^ calls a.swift::Pad.put~2
    put(elsewhere(self))
//  ^ unresolved
//  ^ possible
  }
}
`));

test('members come from extensions and protocols, through optionals, closures and views', () =>
  checkLinks(`
// file: a.swift
import SwiftUI
protocol Saving { func save() }
extension Saving { func saveTwice() {} }
struct Note { static func blank() -> Note { Note() } }
extension Note: Saving {
  func save() {}
//     ^ overrides a.swift::Saving.save
}
extension View { func card() -> some View { self } }
struct Page: View {
  let notes: [Note]
  let spare: Note? = .blank()
//                    ^ calls a.swift::Note.blank
  func go() {
    guard let note = spare else { return }
    note.saveTwice()
//       ^ calls a.swift::Saving~2.saveTwice
    notes.forEach { $0.save() }
//                     ^ calls a.swift::Note~2.save
  }
  var body: some View {
    VStack { Text("a") }.padding().card()
//                                 ^ calls a.swift::View.card
  }
}
`));
