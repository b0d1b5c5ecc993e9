import { checkLinks, graphOf, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

const MANIFEST = `
// file: Cargo.toml
[package]
name = "app"
[features]
default = ["fast"]
[dependencies]
serde_json = "1"
anyhow = "1"`;

test('symbols span their attributes and docs', async () => {
  const source = `//! A store.

/// Holds items.
#[derive(Debug)]
pub struct Store<T> {
    /// In order.
    items: Vec<T>,
}

pub enum Mode {
    Fast,
    Slow { factor: u8 },
}

pub trait Save {
    fn save(&self);
}

impl<T> Save for Store<T> {
    #[inline]
    // Nothing to do.
    fn save(&self) {
        let twice = |n: u8| {
            n * 2
        };
    }
}

pub const LIMIT: usize = 3;
type Names = Store<String>;

macro_rules! getter {
    ($name:ident) => {
        fn $name() {}
    };
}
getter!(first);

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn saves() {}
}
`;
  expect(await outlineOf('src/lib.rs', source)).toEqual([
    'struct Store 3-8',
    'field Store.items 6-7',
    'enum Mode 10-13',
    'enum_member Mode.Fast 11-11',
    'enum_member Mode.Slow 12-12',
    'field Mode.Slow.factor 12-12',
    'trait Save 15-17',
    'method Save.save 16-16',
    'method Store.save 20-26',
    'function Store.save.twice 23-25',
    'constant LIMIT 29-29',
    'type Names 30-30',
    'macro getter 32-36',
    'function first 37-37',
    'module tests 39-43',
    'test tests.saves 41-42',
  ]);
});

test('paths follow the module tree, imports and the workspace', () =>
  checkLinks(`
// file: Cargo.toml
[workspace]
members = ["base", "cli"]
[workspace.dependencies]
grid-math = { path = "base" }
// file: base/Cargo.toml
[package]
name = "grid-math"
// file: base/src/lib.rs
mod inner;
pub use inner::{round as snap, shapes::*};
#[macro_export]
macro_rules! grid { () => {}; }
fn top() {}
// file: base/src/inner.rs
pub mod shapes;
pub fn round() { super::top(); }
//               ^ calls base/src/lib.rs::top
// file: base/src/inner/shapes.rs
pub fn square() { crate::top(); }
//                ^ calls base/src/lib.rs::top
fn hidden() {}
// file: cli/Cargo.toml
[package]
name = "cli"
[dependencies]
grid-math.workspace = true
serde_json = "1"
// file: cli/src/other/place.rs
pub fn snap() {}
// file: cli/src/main.rs
#[path = "other/place.rs"]
mod camera;
// ^ imports cli/src/other/place.rs
use grid_math::*;
use serde_json as json;
fn main() {
    snap();
//  ^ calls base/src/inner.rs::round
    square();
//  ^ calls base/src/inner/shapes.rs::square
    hidden();
//  ^ broken
    camera::snap(1);
//  ^ broken
    grid_math::grid!();
//  ^ calls base/src/lib.rs::grid
    json::to_string(&1);
//  ^ external serde_json::to_string
    std::fs::read("a");
//  ^ external std::fs::read
    let square = std::process::id;
    square();
//  ^ unresolved
}
`));

test('a method goes to the impl for its receiver, else to the trait', () =>
  checkLinks(`${MANIFEST}
// file: src/voice.rs
pub trait Voice { type Tone: Tone; fn sound(&self) -> Self::Tone; fn volume(&self) {} }
pub trait Tone { fn pitch(&self); }
pub trait Loud { fn shout(&self); }
impl<V: Voice> Loud for V { fn shout(&self) {} }
pub struct Owl;
// ^ implements src/voice.rs::Voice
pub struct Hoot;
pub mod nested { pub struct Owl {} impl Owl { pub fn hatch() {} } }
pub struct Cage<T>(pub T);
impl Cage<Owl> { pub fn open(&self) {} }
impl Cage<Hoot> { pub fn open(&self) {} }
impl From<Owl> for Hoot { fn from(_: Owl) -> Self { Hoot } }
impl From<u8> for Hoot { fn from(_: u8) -> Self { Hoot } }
// file: src/impls.rs
use crate::voice::{Hoot, Owl as Bird, Tone, Voice};
impl Voice for Bird {
    type Tone = Hoot;
    fn sound(&self) -> Hoot { Hoot }
//  ^ overrides src/voice.rs::Voice.sound
}
impl Tone for Hoot { fn pitch(&self) {} }
// file: src/lib.rs
mod impls;
mod voice;
use voice::{Owl, *};
fn tone_of<V: Voice>(voice: V) -> V::Tone { voice.sound() }
//                                                ^ calls src/voice.rs::Voice.sound
fn run<V: Voice>(any: V, unknown: Mystery) {
    Owl.sound().pitch();
//  ^ calls src/impls.rs::Bird.sound
//  ^ calls src/impls.rs::Hoot.pitch
    Owl.volume();
//  ^ calls src/voice.rs::Voice.volume
    Voice::sound(&Owl);
//  ^ calls src/impls.rs::Bird.sound
    any.sound().pitch();
//  ^ calls src/voice.rs::Tone.pitch
    tone_of(Owl).pitch();
//  ^ calls src/impls.rs::Hoot.pitch
    Owl.shout();
//  ^ calls src/voice.rs::V.shout
    Hoot.shout();
//  ^ broken
    Cage(Hoot).open();
//  ^ calls src/voice.rs::Cage.open(Cage<Hoot>)
//  ^ calls src/voice.rs::Cage
    Hoot::from(3);
//  ^ calls src/voice.rs::Hoot.from(From<u8>)
    { use voice::nested::*; Owl::hatch(); }
//  ^ calls src/voice.rs::nested.Owl.hatch
    unknown.pitch();
//  ^ possible
}
`));

test('types flow through wrappers, patterns, closures and iterators', () =>
  checkLinks(`${MANIFEST}
// file: src/lib.rs
use std::{collections::HashMap, ops::Deref, sync::{Arc, Mutex}};
struct Job { id: u8 }
impl Job { fn run(&self) {} fn len(&self) {} fn add(&self, n: u8) {} }
impl Default for Job { fn default() -> Self { Job { id: 0 } } }
enum Slot { Full { job: Job }, Empty }
struct Handle(Job);
impl Deref for Handle { type Target = Job; fn deref(&self) -> &Job { &self.0 } }
async fn load() -> anyhow::Result<Option<Job>> { todo!() }
thread_local!(static CURRENT: Job = todo!());
async fn all(shared: Arc<Mutex<Handle>>, slots: HashMap<u8, Slot>, jobs: Vec<Job>, raw: *const Job) {
    load().await?.unwrap().run();
//  ^ calls src/lib.rs::Job.run
    shared.clone().lock().unwrap().run();
//  ^ calls src/lib.rs::Job.run
    for (_, slot) in &slots { if let Slot::Full { job } = slot { job.run(); } }
//  ^ calls src/lib.rs::Job.run
    let handles: Vec<_> = jobs.into_iter().filter(|job| job.id > 0).map(Handle).collect();
//  ^ references src/lib.rs::Job.id
    handles[0].run();
//  ^ calls src/lib.rs::Job.run
    handles.len();
//          ^ unresolved
    let mut later = Vec::new();
    later.push(Handle(Default::default()));
//  ^ calls src/lib.rs::Job.default
    later.pop().unwrap().run();
//  ^ calls src/lib.rs::Job.run
    CURRENT.with(|job| job.run());
//  ^ calls src/lib.rs::Job.run
    raw.add(1);
//      ^ unresolved
    (*raw).add(1);
//  ^ calls src/lib.rs::Job.add
}
`));

test('macros show the calls in their arguments and the items that they define', () =>
  checkLinks(`${MANIFEST}
// file: src/lib.rs
pub struct Client;
macro_rules! verbs {
    ($($name:ident => $text:expr),*) => { $(pub fn $name(&self) -> Self { send($text); Client })* };
}
impl Client { verbs!(get => "GET", put => "PUT"); }
// ^ calls src/lib.rs::send
fn send(verb: &str) {}
fn run(client: Client, maybe: Option<Client>) {
    assert_eq!(format!("{}", name = client.get()), "");
//  ^ calls src/lib.rs::Client.get
    matches!(maybe, Some(one) if one.put());
//  ^ calls src/lib.rs::Client.put
    serde_json::json!({ "a": client.get().put(), "b": [] });
//  ^ calls src/lib.rs::Client.put
    macro_rules! some { ($value:expr) => { $value.unwrap() }; }
    some!(maybe).get();
//  ^ calls src/lib.rs::Client.get
    stringify!(send(""));
//             ^ unresolved
}
// file: tests/api.rs
use app::Client;
api_test!(gets, |client: Client| client.get());
// ^ tests src/lib.rs::Client.get
`));

test('among cfg twins, a call takes the one that is built with it', () =>
  checkLinks(`${MANIFEST}
// file: src/unix.rs
pub fn open() {}
// file: src/windows.rs
pub fn open() { crate::clock(); }
//              ^ calls src/lib.rs::clock
// file: src/lib.rs
cfg_if::cfg_if! {
    if #[cfg(windows)] { mod windows; use windows as sys; } else { mod unix; use unix as sys; }
}
#[cfg(windows)] fn clock() {}
#[cfg(unix)] fn clock() {}
#[cfg(not(feature = "fast"))] fn sort() {}
#[cfg(feature = "fast")] fn sort() {}
fn run() {
    sys::open();
//  ^ calls src/unix.rs::open
    clock();
//  ^ calls src/lib.rs::clock~2
    sort();
//  ^ calls src/lib.rs::sort~2
    #[cfg(target_os = "windows")]
    sys::open();
//  ^ calls src/windows.rs::open
}
`));

test('broken source, cyclic modules and runaway macros still give what stands around them', async () => {
  const graph = await graphOf({
    'Cargo.toml': '[package\nname =',
    'src/lib.rs': `mod a;
pub use a::*;
macro_rules! grow { ($($t:tt)*) => { grow!($($t)* $($t)*); grow!($($t)* $($t)*); }; }
grow!(x);
type Loop = Loop;
trait Knot: Knot {}
impl<T: Knot> Knot for T {}
fn before(value: Loop, knot: impl Knot) { value.a(); knot.b(); nowhere(); }
fn broken() { let = ; }
fn after() {}
`,
    'src/a.rs': '#[path = "lib.rs"] mod back;\npub use crate::*;\n',
  });
  const names = graph.symbolsIn('src/lib.rs').map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['before', 'broken', 'after']));
});

test('a patch table replaces a dependency from its own source only', () =>
  checkLinks(`
# file: Cargo.toml
[workspace]
members = ["a", "b", "app"]
[patch."https://example.com/one.git"]
one = { path = "a" }
two = { path = "b" }
# file: a/Cargo.toml
[package]
name = "one"
# file: a/src/lib.rs
pub fn work() {}
# file: b/Cargo.toml
[package]
name = "two"
# file: b/src/lib.rs
pub fn work() {}
# file: app/Cargo.toml
[package]
name = "app"
[dependencies]
one = { git = "https://example.com/one" }
two = "1"
# file: app/src/lib.rs
pub fn run() {
    one::work();
    //   ^ calls a/src/lib.rs::work
    two::work();
    //   ^ external two::work
}
`));
