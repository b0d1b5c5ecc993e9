import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test('where an unknown type decides, no overload is asserted, and nothing follows from its result', () =>
  checkLinks(`
// file: Shop.java
import org.dep.Source;
class Shop {
  static class Box { void open() {} }
  static class Bag { void open() {} }
  Box pack(String label) { return null; }
  Bag pack(Object... labels) { return null; }
  void tag(int count, Object any) {}
  void tag(long count, String text) {}
  void go(Source source) {
    pack(source.next())
//  ^ unresolved
      .open();
//     ^ unresolved
    pack("a");
//  ^ calls Shop.java::Shop.pack(String)
    tag(1, source.next());
//  ^ calls Shop.java::Shop.tag(int,Object)
  }
}
// file: show.kt
import org.dep.Left
import org.dep.Right
class Note(val text: String)
fun Left.show() = 1
fun Right.show() = 2
fun send(text: String) {}
fun send(count: Int, twice: Boolean = false) {}
class Desk { fun put(text: String) {} }
fun Desk.put(count: Int) {}
fun go(left: Left, desk: Desk) {
  left.other().show()
//             ^ unresolved
  left.show()
//     ^ calls show.kt::show(Left)
  send(left.other())
//^ unresolved
  desk.put(left.other())
//     ^ unresolved
}
`));

test('Kotlin chooses by visibility, varargs, ranges, inherited defaults and arity', () =>
  checkLinks(`
// file: a.kt
class Path(val parts: List<String>) {
  @Deprecated("", level = DeprecationLevel.HIDDEN)
  constructor(root: String, first: String) : this(listOf(root))
  constructor(root: String, vararg rest: String) : this(listOf(root))
}
fun sum(vararg items: Int) {}
fun sum(items: List<Int>) {}
fun sum(any: Any) {}
fun pick(at: Int) {}
fun pick(range: IntRange) {}
class Span { operator fun rangeTo(end: Span) = this }
abstract class Shape { abstract fun grow(by: Int = 1): Shape }
class Dot : Shape() {
  override fun grow(by: Int): Dot = this
  fun again(): Shape = apply {
    grow(2)
//  ^ calls a.kt::Dot.grow
  }
}
class Job(val run: (String) -> Int)
fun Job.run(times: Int, step: (String) -> Int) = this
fun go(span: Span, dot: Dot, job: Job, vararg all: Int) {
  Path("a", "b")
//^ calls a.kt::Path.constructor(String,String)~2
  sum(*all)
//^ calls a.kt::sum(Int)
  sum(items = arrayOf(1))
//^ calls a.kt::sum(Int)
  sum(1)
//^ calls a.kt::sum(Int)
  pick(0 until 3)
//^ calls a.kt::pick(IntRange)
  span..span
//    ^ calls a.kt::Span.rangeTo
  dot.grow()
//    ^ calls a.kt::Dot.grow
  job.run(2) { 1 }
//    ^ calls a.kt::run
}
`));

test('C# chooses by type arguments, results, params, spans and forms without a type', () =>
  checkLinks(`
// file: A.cs
using System;
class Item { public Item(int id) {} }
class Log {
  public void Say<T>(T value) {}
  public void Say(params object[] values) {}
  public void Fill(Item[] items) {}
  public void Fill(ReadOnlySpan<Item> items) {}
  [OverloadResolutionPriority(1)] public void Push(ReadOnlySpan<Item> items) {}
  public void Push(Item[] items) {}
  public void Keep(List<int> all) {}
  public void Keep(List<int?> all) {}
  public void Run(Func<int> work) {}
  public void Run(Func<(int, int)> work) {}
  public void Add(Item item) {}
  public void Add(IComparable other) {}
  public T Read<T>() => default;
  public object Read() => null;
}
static class More { public static void Fill(this Log log, string text) {} }
class Use {
  void Go(Log log, object any, Item[] items, List<int?> some, int[][] rows) {
    log.Say(rows);
//      ^ calls A.cs::Log.Say\`1(T)
    log.Say(any);
//      ^ calls A.cs::Log.Say(object[])
    log.Fill([items[0]]);
//      ^ calls A.cs::Log.Fill(ReadOnlySpan<Item>)
    log.Fill(items);
//      ^ calls A.cs::Log.Fill(Item[])
    log.Fill("text");
//      ^ calls A.cs::More.Fill
    log.Push(items);
//      ^ calls A.cs::Log.Push(ReadOnlySpan<Item>)
    log.Keep(some);
//      ^ calls A.cs::Log.Keep(List<int>)~2
    log.Run(() => (1, 2));
//      ^ calls A.cs::Log.Run(Func<(int,int)>)
    log.Add(
//      ^ calls A.cs::Log.Add(Item)
      new(1));
//    ^ calls A.cs::Item.Item
    log.Read();
//      ^ calls A.cs::Log.Read()
  }
}
`));

test('C# leaves out what is not accessible, and reads extension blocks', () =>
  checkLinks(`
// file: Lib/Lib.csproj
<Project />
// file: App/App.csproj
<Project />
// file: Lib/Crate.cs
namespace Depot;
public class Crate {
  public void Put(object any) {}
  internal void Put(string text) {}
  protected void Put(int count) {}
  void Put(bool flag) {}
  public static Crate Make() => null;
}
public static class Extras {
  extension(Crate crate) {
    public Crate Twin => crate;
    public void Seal() => crate.Put("lid");
//                              ^ calls Lib/Crate.cs::Crate.Put(string)
  }
  extension(Crate) { public static Crate Empty() => Crate.Make(); }
  extension<T>(List<T> items) where T : class { public T Pick(int at) => items[at]; }
}
// file: App/Dock.cs
namespace Depot;
class Dock {
  void Go(Crate crate, List<Crate> all) {
    crate.Put("a");
//        ^ calls Lib/Crate.cs::Crate.Put(object)
    crate.Put(1);
//        ^ calls Lib/Crate.cs::Crate.Put(object)
    crate.Put(true);
//        ^ calls Lib/Crate.cs::Crate.Put(object)
    crate.Twin.Seal();
//             ^ calls Lib/Crate.cs::Extras.Seal
    Extras.Seal(crate);
//         ^ calls Lib/Crate.cs::Extras.Seal
    Crate.Empty();
//        ^ calls Lib/Crate.cs::Extras.Empty
    all.Pick(0).Seal();
//              ^ calls Lib/Crate.cs::Extras.Seal
  }
}
`));

test("Rust runs the crate's impl of a dependency's trait, and prefers what is in reach", () =>
  checkLinks(`
# file: Cargo.toml
[package]
name = "a"
[dependencies]
wire = "1"
[features]
default = ["full"]
full = ["fast"]
fast = ["wire/std"]
# file: src/slow.rs
pub fn run() {}
# file: src/quick.rs
pub fn run() {}
# file: src/day.rs
pub struct Day;
impl Day { fn year(&self) {} }
pub trait Dated { fn year(&self); }
impl Dated for Day { fn year(&self) {} }
impl std::fmt::Debug for Day { fn fmt(&self, f: &mut Out) {} }
impl std::fmt::Display for Day { fn fmt(&self, f: &mut Out) {} }
impl wire::Encode for Day { fn encode(&self) {} }
impl<'a> wire::Decoder for &'a mut Day { fn skip(self) {} }
impl wire::de::Decode for Day { fn decode() -> Result<Self, ()> { Ok(Day) } }
impl wire::Failure for Day { fn custom(text: &str) -> Self { Day } }
# file: src/lib.rs
mod day;
use day::{Dated, Day};
use wire::{Decode, Decoder, Encode};
struct Stamp(Day);
impl std::fmt::Display for Stamp {
    fn fmt(&self, f: &mut Out) { self.0.fmt(f) }
    //                                  ^ calls src/day.rs::Day.fmt(Display)
}
trait Bits { fn from_bits(bits: u32) -> Self; }
impl Bits for f32 {
    fn from_bits(bits: u32) -> f32 {
        f32::from_bits(bits)
        //   ^ not calls src/lib.rs::f32.from_bits
        //   ^ not possible
    }
}
fn load() -> Result<Day, ()> { Decode::decode() }
//                                     ^ calls src/day.rs::Day.decode
fn fail() -> Result<(), Day> { Err(wire::Failure::custom("no")) }
//                                                ^ calls src/day.rs::Day.custom
#[cfg(not(feature = "fast"))]
fn step() {}
#[cfg(feature = "fast")]
fn step() {}
#[cfg(not(feature = "fast"))]
mod engine { pub struct Motor; impl Motor { pub fn start() {} } }
#[cfg(feature = "fast")]
mod engine { pub struct Motor; impl Motor { pub fn start() {} } }
#[cfg(not(feature = "fast"))]
struct Pump;
#[cfg(not(feature = "fast"))]
impl Pump { fn start() {} }
#[cfg(feature = "fast")]
struct Pump;
#[cfg(feature = "fast")]
impl Pump { fn start() {} }
#[cfg_attr(not(feature = "wire"), path = "slow.rs")]
#[cfg_attr(feature = "wire", path = "quick.rs")]
mod chosen;
#[cfg(not(feature = "fast"))]
struct Slot(Stamp);
#[cfg(feature = "fast")]
struct Slot(Day);
fn go(day: &mut Day, slot: Slot) -> Result<(), ()> {
    chosen::run();
    //      ^ calls src/quick.rs::run
    #[cfg(feature = "fast")]
    let held = slot.0;
    #[cfg(not(feature = "fast"))]
    let held = 0;
    held.encode();
    //   ^ calls src/day.rs::Day.encode
    let read: Day = Decode::decode()?;
    //                      ^ calls src/day.rs::Day.decode
    day.year();
    //  ^ calls src/day.rs::Day.year(Dated)
    Encode::encode(day);
    //      ^ calls src/day.rs::Day.encode
    day.skip();
    //  ^ calls src/day.rs::Day.skip
    step();
    // ^ calls src/lib.rs::step~2
    engine::Motor::start();
    //             ^ calls src/lib.rs::engine~2.Motor.start
    Pump::start();
    //    ^ calls src/lib.rs::Pump.start(Pump)~2
}
`));
